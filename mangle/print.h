/* Printing a tree, in the words of swift-demangle. */
#ifndef IR_MANGLE_PRINT_H
#define IR_MANGLE_PRINT_H

#include "mangle/demangler.h"

/* Zeroed, it is the full text. */
typedef struct {
    unsigned flags;            /* IR_DEMANGLE_* */
    bool hides_stdlib_module;  /* Int for Swift.Int */
    bool hides_objc_module;    /* NSObject for __C.NSObject */
    bool hides_local_contexts; /* g() for g #1 () in f() */
    bool hides_closure_types;
    const char *hidden_module; /* any other that is not to qualify names, or NULL */
} ir_wording_style;

/* Reads the name and leaves its text in the demangler's output. False if that failed. */
bool ir_wording_print_name(ir_demangler *d, const char *name, size_t length,
                           const ir_wording_style *style);

/* The rest is for the files that print an area of the grammar. */

typedef struct {
    ir_demangler *d;
    ir_wording_style style;
    bool simplified;
    bool hides_modules; /* some or all */
    bool sugar;
    bool said_specialized; /* the simplified style says so only once */
    unsigned depth;        /* of this tree, and of those that hold it as a name */
} ir_wording;

typedef void ir_wording_function(ir_wording *w, ir_node *node);

/* print.c */
ir_wording_function ir_wording_print;  /* does nothing with NULL */
ir_wording_function ir_wording_expand; /* prints the wording that kinds.def gives */
void ir_wording_expand_text(ir_wording *w, ir_node *node, const char *wording);
void ir_wording_join(ir_wording *w, const ir_node *node, size_t first, size_t end,
                     const char *separator);
void ir_wording_put_term(ir_wording *w, const ir_term *table, const ir_node *number);

static inline void print_children(ir_wording *w, const ir_node *node, const char *separator)
{
    ir_wording_join(w, node, 0, node->count, separator);
}

/* print_declarations.c */
ir_wording_function ir_wording_declaration, ir_wording_local_name, ir_wording_private_name,
    ir_wording_anonymous_context, ir_wording_debugger_type, ir_wording_suffix,
    ir_wording_once_variables;

/* print_functions.c */
void ir_wording_labelled_function(ir_wording *w, ir_node *function, const ir_node *labels);
bool ir_wording_needs_space(ir_node *type);
ir_wording_function ir_wording_function_type, ir_wording_differentiability,
    ir_wording_sil_function_type, ir_wording_sil_value;

/* print_types.c */
ir_wording_function ir_wording_bound_generic, ir_wording_sugared_optional, ir_wording_tuple_element,
    ir_wording_metatype, ir_wording_existential, ir_wording_existential_shape, ir_wording_box,
    ir_wording_negative_integer;

/* print_generics.c */
ir_wording_function ir_wording_generic_type, ir_wording_signature, ir_wording_generic_parameter,
    ir_wording_stray_marker, ir_wording_associated_name, ir_wording_layout, ir_wording_inverse,
    ir_wording_conformance, ir_wording_concrete_conformance, ir_wording_conformance_list,
    ir_wording_dependent_conformance, ir_wording_archetype_member;

/* print_thunks.c */
ir_wording_function ir_wording_value_witness, ir_wording_directness, ir_wording_forwarder,
    ir_wording_reabstraction, ir_wording_completion_handler, ir_wording_key_path_accessor,
    ir_wording_key_path_operator, ir_wording_derivative, ir_wording_subset_thunk,
    ir_wording_reordering_thunk, ir_wording_differentiability_witness;

/* print_specializations.c */
ir_wording_function ir_wording_specialization;

#endif
