/* The context of the C generator, which all its parts share.
 *
 * Whatever C names, be it a type, a helper or a function, is written when its name is first asked
 * for, so the file holds nothing unused. After an error the text is dropped, and need not be C. */
#ifndef IR_CGEN_CONTEXT_H
#define IR_CGEN_CONTEXT_H

#include "base/map.h"
#include "base/table.h"
#include "ir/types/layout.h"
#include "opt/pass_manager.h"

/* The parts of the file, in order. The runtime goes after the interface. */
typedef enum ir_c_section {
    IR_C_INTERFACE,
    IR_C_TYPES,
    IR_C_GLOBALS, /* the members of a struct */
    IR_C_PROTOTYPES,
    IR_C_HELPERS,
    IR_C_FUNCTIONS,
    IR_C_EXPORTS,
    IR_C_SECTION_COUNT
} ir_c_section;

/* A global variable, which lives as long as one exported call. */
typedef struct ir_c_global {
    const ir_global *global;
    const char *name;
    const char *initializer; /* the function that gives its first value, or NULL */
    ir_span first_use;
    bool is_initialized;
} ir_c_global;

/* Where an exported function's runtime comes from. */
typedef enum ir_c_entry {
    IR_C_ON_STACK,
    IR_C_BEGUN,   /* a new `sil_call` */
    IR_C_RESUMED, /* the `sil_call` that made a linear map */
} ir_c_entry;

/* An exported function, without the setting up of `rt`, which depends on all the rest. */
typedef struct ir_c_export {
    const char *head, *statements;
    ir_c_entry entry;
    bool has_result;    /* in the variable `result` */
    const char *caller; /* unless it is on the stack: the function that runs it under a guard */
} ir_c_export;

/* A function that has been named, and so must be written. */
typedef struct ir_c_pending {
    ir_func *func;
    ir_span caller;
} ir_c_pending;

typedef struct ir_cgen {
    ir_module *module;
    ir_linker *linker;
    ir_simplifier *simplifier;
    ir_diags *diags;
    ir_arena arena;
    const char *export_name; /* of the first function; the names of types start with it */
    uint32_t include_count;
    bool is_for_swift;
    ir_buffer sections[IR_C_SECTION_COUNT];
    bool needs_heap, needs_vectors, needs_host;
    bool has_loans;      /* some export borrows the elements of an array */
    bool tracks_objects; /* for weak references and identities */

    const ir_inst *inst; /* what is being compiled; NULL at a function's boundary */
    const ir_func *func;
    ir_span caller;       /* the place in the input that first needed `func` */
    ir_table made;        /* whatever has been written, by a key of its maker's */
    ir_table identifiers; /* how often each has been wanted */
    ir_map types;         /* ir_c_type, by type */
    uint32_t type_depth, plain_depth;
    ir_map function_names;
    IR_VEC(ir_c_pending) functions;
    IR_VEC(ir_c_global *) globals;
    IR_VEC(ir_c_export) exports;
    const ir_inst *underived, *extraction; /* of differentiable functions */
    bool has_derived;
} ir_cgen;

/* cgen.c */

/* Reports why the current instruction cannot be compiled, unless that has been said already. */
IR_PRINTF(3, 4) void ir_c_refuse(ir_cgen *e, const char *rule, const char *format, ...);
/* What Swift calls a function, for the names of things that belong to it. */
const char *ir_c_function_word(ir_cgen *e, const ir_func *func);
/* The C name of an instance, which will be written. */
const char *ir_c_function_name(ir_cgen *e, ir_func *func);
/* Whether calls of `func` can be written: it has a body, or is a C function. */
bool ir_c_is_callable(ir_cgen *e, const ir_func *func);
ir_c_global *ir_c_global_named(ir_cgen *e, ir_name name); /* NULL if it is refused */

/* text.c */

/* Text that lives as long as the context. */
IR_PRINTF(2, 3) const char *ir_c_format(ir_cgen *e, const char *format, ...);
/* `list, item`, or `item` if the list is empty. */
const char *ir_c_list(ir_cgen *e, const char *list, const char *item);
/* The same with many items, in linear time. A pullback may capture thousands of values. */
const char *ir_c_long_list(ir_cgen *e, const char *list, const char *const *items, uint32_t count);
/* An expression without any parentheses around the whole of it, and its opposite likewise. */
const char *ir_c_bare(ir_cgen *e, const char *expression);
const char *ir_c_negation(ir_cgen *e, const char *condition);
/* An indented line. */
IR_PRINTF(2, 3) void ir_c_line(ir_buffer *out, const char *format, ...);
/* Adds whole lines, one step further in. */
void ir_c_indent(ir_buffer *out, const char *lines);
/* Moves the lines from `start` on one step further in. */
void ir_c_indent_since(ir_buffer *code, size_t start);
/* Moves `body`, between braces and after `head`, to the end of a section. */
void ir_c_add_function(ir_cgen *e, ir_c_section section, const char *head, ir_buffer *body);
/* Any text as an identifier that no keyword or macro spoils. */
const char *ir_c_identifier(ir_cgen *e, const char *text);
/* The same, and never the same twice. */
const char *ir_c_unique(ir_cgen *e, const char *text);
/* Whether C or its library has a use for `name`. */
bool ir_c_is_reserved(const char *name);
bool ir_c_is_only_cxx_keyword(const char *name);
const char *ir_c_comment(ir_cgen *e, const char *text);
const char *ir_c_string(ir_cgen *e, const char *sil_escaped);
/* What has been remembered under `key`, or NULL. */
void *ir_c_recall(ir_cgen *e, const char *key);
void ir_c_remember(ir_cgen *e, const char *key, const void *value);

/* types.c */

typedef enum ir_c_kind {
    IR_C_EMPTY, /* its one value is 0 */
    IR_C_SCALAR,
    IR_C_OBJECT,
    IR_C_WEAK, /* or unowned */
    IR_C_CLOSURE,
    IR_C_STRUCT,
    IR_C_ENUM, /* a struct of `tag` and the payloads */
} ir_c_kind;

typedef struct ir_c_type ir_c_type;

typedef struct ir_c_member {
    const char *name;
    const ir_c_type *type; /* NULL for a case without a payload */
} ir_c_member;

/* Types that differ only in ways that C does not see share one of these. */
struct ir_c_type {
    ir_c_kind kind;
    const char *text; /* "struct Room" */
    const char *word; /* for the names of other things: "Room" */
    const ir_c_member *members;
    uint32_t count;
    uint64_t scalar_count; /* 0 stands for 1 */
    bool is_counted;       /* it holds references */
    bool has_union;        /* `as`, around the payloads */
};

const ir_c_type *ir_c_type_of(ir_cgen *e, const ir_type *type);
/* The same, but for an address that of what lies there. */
const ir_c_type *ir_c_object_type(ir_cgen *e, const ir_type *type);
/* A struct of these members, which the result keeps. */
const ir_c_type *ir_c_struct(ir_cgen *e, const char *word, const ir_c_member *members,
                             uint32_t count);
const ir_c_type *ir_c_pointer(ir_cgen *e, const ir_c_type *pointee);
const char *ir_c_part_name(ir_cgen *e, const ir_layout *layout, uint32_t part);
const ir_c_member *ir_c_members(ir_cgen *e, const ir_layout *layout);
/* Whether a type such as Double or Array is in C just its one private property. */
bool ir_c_is_transparent(const ir_layout *layout);
/* What selects a part of a struct, tuple or enum: ".x", ".as.some" or "". */
const char *ir_c_selector(ir_cgen *e, const ir_type *aggregate, uint32_t part);
const char *ir_c_member_selector(ir_cgen *e, const ir_c_type *type, uint32_t part);
const char *ir_c_declaration(ir_cgen *e, const ir_c_type *type, const char *name);
const char *ir_c_zero(ir_cgen *e, const ir_c_type *type);
/* These add a statement to `out`, unless the type is trivial. */
void ir_c_retain(ir_cgen *e, ir_buffer *out, const ir_c_type *type, const char *value);
void ir_c_release(ir_cgen *e, ir_buffer *out, const ir_c_type *type, const char *value);

/* objects.c */

/* A class, a box or a closure's context. */
typedef struct ir_c_object {
    const char *layout;       /* "struct Spring_object" */
    const ir_c_type *content; /* the member `content`, after the header or the superclass */
    const ir_type *class_type;
    const char *descriptor; /* see ir_c_descriptor() */
} ir_c_object;

ir_c_object *ir_c_class(ir_cgen *e, const ir_type *class_type);
/* Objects made for different `identity`s, which may be NULL, have different descriptors. */
ir_c_object *ir_c_box(ir_cgen *e, const ir_c_type *content, const ir_type *identity);
const char *ir_c_descriptor(ir_cgen *e, ir_c_object *object); /* its sil_metatype */
/* What stands for any type in an existential metatype. */
const char *ir_c_type_descriptor(ir_cgen *e, const ir_type *type);
const char *ir_c_allocation(ir_cgen *e, ir_c_object *object);
const char *ir_c_content(ir_cgen *e, const ir_c_object *object, const char *reference);
/* The address, as a `pointer`, of the elements that follow an object of the class. */
const char *ir_c_tail(ir_cgen *e, const ir_type *class_type, const ir_type *element,
                      const char *reference);
/* Whether such elements are reached through a pointer, which may lead to the caller's memory. */
bool ir_c_may_be_borrowed(ir_cgen *e, const ir_type *element);

/* signatures.c */

/* Every function takes `rt`, then places for its yields, then its arguments. */
const char *ir_c_parameters(ir_cgen *e, const ir_signature *signature, const char *const *names);
const ir_c_type *ir_c_result_type(ir_cgen *e, const ir_signature *signature);
/* What the C function returns: for a coroutine its frame, and "void" for nothing. */
const char *ir_c_return_text(ir_cgen *e, const ir_signature *signature);
const char *ir_c_void_or(const ir_c_type *type);
const char *ir_c_function_pointer(ir_cgen *e, const ir_signature *signature);
/* A call of a closure or a thin function's value. `arguments` begin with `rt`. */
const char *ir_c_indirect_call(ir_cgen *e, const ir_signature *signature, const char *callee,
                               const char *arguments);

/* A way of making closures: of one function, or of any value of a function type. */
typedef struct ir_c_closure {
    const ir_signature *signature; /* the callee's */
    ir_func *func;                 /* NULL if the callee is the context's last member */
    uint32_t capture_count;
    ir_c_object *context; /* NULL if there is nothing in it */
    const char *code;     /* see ir_c_closure_code() */
} ir_c_closure;

ir_c_closure *ir_c_closure_of(ir_cgen *e, const ir_type *callee, ir_func *func,
                              uint32_t capture_count);
const char *ir_c_closure_code(ir_cgen *e, ir_c_closure *closure);

/* body.c */

void ir_c_write_function(ir_cgen *e, ir_func *func);
/* Gives the name of a function that returns a static initializer's value. */
const char *ir_c_write_initializer(ir_cgen *e, ir_func *initializer, const ir_type *type);

#endif
