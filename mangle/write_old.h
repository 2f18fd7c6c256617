/* Writing a tree in the old scheme of OldMangling.rst, as `swift-demangle --remangle-objc-rt`
 * does. Of a remangler, only the substitutions are used. */
#ifndef IR_MANGLE_WRITE_OLD_H
#define IR_MANGLE_WRITE_OLD_H

#include "mangle/write.h"

/* Appends to the demangler's output, or fails if the tree has no old spelling. */
void ir_write_old_tree(ir_demangler *d, ir_node *root);

/* The rest is for the files that write an area of the grammar. */

typedef void ir_write_old_function(ir_remangler *m, ir_node *node);

/* write_old.c */
ir_write_old_function ir_write_old;
void ir_write_old_as(ir_remangler *m, ir_node *node, const char *spelling);
bool ir_write_old_known(ir_remangler *m, ir_node *node); /* writes its substitution, if any */

/* write_old_declarations.c */
ir_write_old_function ir_write_old_context, ir_write_old_protocol, ir_write_old_module,
    ir_write_old_nominal, ir_write_old_member, ir_write_old_accessor, ir_write_old_static,
    ir_write_old_extension, ir_write_old_operator, ir_write_old_related_name;

/* write_old_types.c */
ir_write_old_function ir_write_old_builtin, ir_write_old_tuple, ir_write_old_metatype,
    ir_write_old_existential, ir_write_old_opaque_result, ir_write_old_sil_function,
    ir_write_old_sil_word, ir_write_old_signature, ir_write_old_requirement, ir_write_old_parameter,
    ir_write_old_member_type, ir_write_old_associated_type, ir_write_old_associated_name;

#endif
