/* A module: the top-level forms of one file, and the types and names that they share.
 *
 * The prelude and linked files are read into the same module as its library. Library items can be
 * looked up, but are not printed, verified or listed. */
#ifndef IR_IR_MODULE_H
#define IR_IR_MODULE_H

#include <pthread.h>

#include "base/diag.h"
#include "base/map.h"
#include "base/vec.h"
#include "ir/item.h"

typedef enum ir_stage {
    IR_STAGE_UNSTATED,
    IR_STAGE_RAW,
    IR_STAGE_CANONICAL,
    IR_STAGE_LOWERED
} ir_stage;

/* A line of a vtable or witness table. */
typedef struct ir_entry {
    ir_name keyword;         /* "method", "associated_type", ...; NULL in a vtable */
    const ir_member *member; /* of a method */
    ir_name function;        /* of a method; NULL for `nil` */
    ir_name name;            /* of an associated type */
    const ir_type *type;     /* of an associated type */
} ir_entry;

/* A vtable, or a witness table for `type: protocol`. */
typedef struct ir_dispatch_table {
    const ir_generics *generics;
    const ir_type *type;
    ir_name protocol;    /* NULL in a vtable */
    const ir_item *item; /* as written: it has a record for each entry */
    ir_entry *entries;
    uint32_t count;
} ir_dispatch_table;

typedef struct ir_global {
    ir_name name;
    const ir_type *type;
    ir_func *initializer; /* one block whose last instruction gives the value, or NULL */
    const ir_item *item;
} ir_global;

typedef struct ir_indices {
    const uint32_t *items;
    uint32_t count;
} ir_indices;

/* sil_differentiability_witness */
typedef struct ir_derivative_witness {
    ir_name linkage;
    ir_name kind; /* "reverse", ... */
    ir_indices parameters, results;
    const ir_generics *generics;
    ir_name original, jvp, vjp;
    const ir_type *original_type, *jvp_type, *vjp_type;
    bool has_body;
    ir_name serialization; /* "serialized", ... or NULL */
    ir_span span;
} ir_derivative_witness;

/* The items of the file, or of the library, each kind in the order of the text. */
typedef struct ir_items {
    IR_VEC(ir_func *) functions;
    IR_VEC(ir_global *) globals;
    IR_VEC(ir_dispatch_table *) vtables;
    IR_VEC(ir_dispatch_table *) witness_tables;
    IR_VEC(ir_derivative_witness *) derivative_witnesses;
    IR_VEC(ir_item *) all;                  /* of every kind */
    ir_map function_slots, globals_by_name; /* for module.c */
} ir_items;

typedef struct ir_module_source {
    ir_source *source;
    uint32_t base; /* the position of its first byte */
    bool is_prelude;
} ir_module_source;

struct ir_module {
    ir_names *names;
    struct ir_types *types; /* interned types, Swift declarations and what is known of them */
    ir_arena arena;         /* for one thread at a time */
    ir_stage stage;
    ir_items file, library;
    bool has_operand_types;    /* the dialect of the file, and so of what is added to it */
    bool has_format_1_layouts; /* for the library's types; see text/stored.h */
    bool shows_format_1;       /* a function of the file needs those layouts */
    bool has_printed_bodies;   /* so it can only be printed; see text/read.h */
    uint32_t final_comments;   /* the position of those after the last item */
    ir_diags deferred_faults;  /* errors to report if a faulty function is linked */
    IR_VEC(ir_module_source) sources;
    IR_VEC(ir_func *) owned_functions;
    struct ir_formats *formats;
    pthread_mutex_t lock; /* over the rest, and over owned_functions */
    ir_map members;
    ir_arena member_arena;
};

ir_module *ir_module_new(void);
void ir_module_free(ir_module *module);

ir_name ir_module_intern(ir_module *module, const char *text);

/* Takes over `source`, and gives the position of its first byte; 0 if the module has no room. */
uint32_t ir_module_add_source(ir_module *module, ir_source *source, bool is_prelude);
/* The word, value or symbol at `position`. */
ir_span ir_module_span(const ir_module *module, uint32_t position);
/* The text from `position` to the end of its source. */
const char *ir_module_text(const ir_module *module, uint32_t position);
ir_span ir_record_span(const ir_module *module, const ir_record *record);

/* Appends `item`, which is in the module's arena, and lists its function or witness. */
void ir_items_add(ir_items *items, ir_item *item);
void ir_items_add_global(ir_items *items, ir_global *global);
/* Lists functions and witnesses anew, after items in `all` have been moved or taken out. */
void ir_items_reindex(ir_items *items);

/* These give NULL if there is no such item. A definition wins over a declaration. */
ir_func *ir_module_function(const ir_module *module, ir_name name);
const ir_item *ir_module_function_item(const ir_module *module, ir_name name);
ir_func *ir_module_library_function(const ir_module *module, ir_name name);
ir_global *ir_module_global(const ir_module *module, ir_name name);

/* As swiftc gives it in a comment above the function, or on request as an attribute:
 * "nonisolated", "global_actor. type: MainActor", ... NULL if it gives none. */
ir_name ir_func_isolation(const ir_func *func);

/* A function without a body that the module owns, but does not list or print until it is added. */
ir_func *ir_func_new(ir_module *module, ir_name name, const ir_type *type);
/* Adds to the file, in the place of any function of that name. */
void ir_module_add_function(ir_module *module, ir_func *func);
/* Takes out of the file, in one pass, the functions for which `is_dead` holds. */
void ir_module_remove_functions(ir_module *module, bool (*is_dead)(const ir_func *, void *),
                                void *context);
/* Adds a copy of `witness` to the file. The module's witnesses may also be edited in place. */
ir_derivative_witness *ir_module_add_derivative_witness(ir_module *module,
                                                        const ir_derivative_witness *witness);

/* Whether `span` lies in the prelude, where a user has nothing to mend. */
bool ir_span_is_in_prelude(const ir_module *module, ir_span span);

#endif
