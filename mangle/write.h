/* Writing a tree as a mangled name, with the substitutions that the compiler would choose. */
#ifndef IR_MANGLE_WRITE_H
#define IR_MANGLE_WRITE_H

#include "mangle/demangler.h"

/* Appends the mangling of `root`, without a prefix, to the demangler's output. */
void ir_remangle_tree(ir_demangler *d, ir_node *root);

/* The same, but the tree of an old name is written part for part as swift-demangle does it, even
 * where today's grammar needs more or less than that to read it back. */
void ir_remangle_tree_loosely(ir_demangler *d, ir_node *root);

/* The rest is for the files that write an area of the grammar. */

enum { REMANGLE_BUCKET_COUNT = 256 };

typedef struct ir_remangler_entry ir_remangler_entry;

struct ir_remangler {
    ir_demangler *d;
    bool is_loose;
    ir_word words[WORD_LIMIT];
    size_t word_count;
    ir_remangler_entry *substitutions[REMANGLE_BUCKET_COUNT];
    size_t substitution_count;

    /* The last substitution written, which the next may join if nothing came between. */
    struct {
        size_t begin; /* of its count and code, in the output */
        size_t end;
        size_t count;
        char letter; /* A, or S for a standard type */
        char code[3];
    } run;
};

typedef void ir_remangle_kind_function(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node);

static inline void put_term(ir_remangler *m, const ir_term *term)
{
    if (term != NULL)
        put(m->d, term->code);
    else
        malformed(m->d);
}

/* write.c */
void ir_remangle_node(ir_remangler *m, ir_node *node); /* does nothing with NULL */
void ir_remangle_range(ir_remangler *m, const ir_node *node, size_t first, size_t end);
void ir_remangle_list(ir_remangler *m, const ir_node *list,
                      void (*write)(ir_remangler *, ir_node *));
void ir_remangle_index(ir_remangler *m, uint64_t index);
ir_remangle_kind_function ir_remangle_children, ir_remangle_global, ir_remangle_forwarder,
    ir_remangle_suffix;

/* write_names.c */
bool ir_remangle_find(ir_remangler *m, ir_node *node, size_t *number); /* of its substitution */
bool ir_remangle_known(ir_remangler *m, ir_node *node); /* writes its substitution, if it has one */
bool ir_remangle_standard(ir_remangler *m, const ir_node *node);
void ir_remangle_remember(ir_remangler *m, ir_node *node);
void ir_remangle_counted_text(ir_remangler *m, const ir_node *node);
ir_remangle_kind_function ir_remangle_identifier, ir_remangle_c_name, ir_remangle_module,
    ir_remangle_operator, ir_remangle_decl_name;

/* write_declarations.c */
void ir_remangle_nominal(ir_remangler *m, ir_node *node);
void ir_remangle_protocol(ir_remangler *m, ir_node *protocol);
void ir_remangle_accessor(ir_remangler *m, ir_node *node);
ir_remangle_kind_function ir_remangle_labels, ir_remangle_function, ir_remangle_storage,
    ir_remangle_labelled, ir_remangle_once;

/* write_types.c */
void ir_remangle_function_signature(ir_remangler *m, const ir_node *function);
ir_remangle_kind_function ir_remangle_tuple, ir_remangle_pack, ir_remangle_protocol_list,
    ir_remangle_builtin, ir_remangle_integer, ir_remangle_box, ir_remangle_opaque_result,
    ir_remangle_opaque_type, ir_remangle_function_type, ir_remangle_differentiability,
    ir_remangle_sil_function_type;

/* write_generics.c */
void ir_remangle_requirement(ir_remangler *m, ir_node *node);
ir_remangle_kind_function ir_remangle_signature, ir_remangle_generic_parameter,
    ir_remangle_member_type, ir_remangle_conformance;

/* write_thunks.c */
ir_remangle_kind_function ir_remangle_key_path, ir_remangle_outlined_variable,
    ir_remangle_bridged_method, ir_remangle_autodiff, ir_remangle_generic_specialization,
    ir_remangle_partial_specialization, ir_remangle_signature_specialization;

#endif
