/* What the parts of the linker share. Its users include link/link.h. */
#ifndef IR_LINK_LINKER_H
#define IR_LINK_LINKER_H

#include "base/map.h"
#include "base/table.h"
#include "ir/clone.h"
#include "ir/types/layout.h"
#include "link/link.h"

/* Bounds every walk up a class's ancestors, which in a faulty file may go round in a circle. */
enum { IR_MAX_CLASS_DEPTH = 256 };

/* A line of a witness table, chained to the later lines for the same requirement. */
typedef struct ir_witness_line {
    const ir_dispatch_table *table;
    const ir_entry *entry;
    struct ir_witness_line *next;
} ir_witness_line;

typedef enum ir_link_scope { IR_LINK_PART, IR_LINK_WHOLE, IR_LINK_INTERPRETED } ir_link_scope;
typedef struct ir_survey ir_survey;
typedef struct ir_script ir_script;

struct ir_linker {
    ir_module *module;
    ir_diags *diags;
    ir_arena arena;
    ir_map instances;     /* by name */
    ir_table by_origin;   /* instances, by the original and its arguments */
    ir_map last_suffixes; /* by name; every name that has been given out is a key */
    uint32_t body_count, draft_count;
    ir_link_scope scope;
    ir_map initializers; /* by global */

    ir_map with_derivatives, aliases; /* by name; for custom_derivative.c */
    ir_map replacements;              /* by the name of a `dynamic` function */

    ir_table dispatchers;
    ir_map loaded_conformances;
    ir_map first_witnesses, last_witnesses; /* ir_witness_line, by member */
    uint32_t indexed_file_tables, indexed_library_tables;
    ir_map vtables; /* chains of them, by a member that they have */
    bool has_indexed_vtables;
    ir_map specializations; /* ir_class_set, by the name of a generic class */

    ir_map held_types;         /* by existential */
    ir_func_vec generic_roots; /* the program's generic functions that were asked for by name */
    ir_survey *survey;         /* while it runs */
    bool is_surveyed, has_unknown_held_types, has_unsurveyed_functions;
    uint32_t conformance_depth;
    ir_table casters;

    ir_map value_deinits;                 /* definitions, by the name of their type */
    ir_map with_deinits, payload_deinits; /* by type */
    bool lacks_value_deinits;             /* a type declares one that no table names */

    ir_map ambiguous_homes; /* by a demangled function, a type of its own that has a namesake */

    ir_map swift_sources;     /* by path */
    ir_map guessed_overloads; /* by position: those that have been warned of */

    ir_script *script;
    ir_map script_globals; /* by name */
};

/* The definition that `name` means, which may be generic; NULL if none is known. */
const ir_func *ir_linker_definition(ir_linker *linker, ir_name name);

/* The same without regard to `dynamic` replacements. */
const ir_func *ir_linker_own_definition(ir_linker *linker, ir_name name);
void ir_linker_index_replacements(ir_linker *linker);
/* The `dynamic` function that the one called `replacement` replaces, or NULL. */
const ir_func *ir_linker_replaced_definition(ir_linker *linker, ir_name replacement);

/* Notes the functions for which the input registers a derivative. */
void ir_linker_index_customs(ir_linker *linker);

/* `definition`, which `name` means, under the name by which `caller` is to know it. That differs
 * only for a function of the model that has a custom derivative. A NULL caller is the user. */
const ir_func *ir_linker_as_called(ir_linker *linker, const ir_func *definition, ir_name name,
                                   const ir_func *caller);

/* The instance of a definition with its name and type, but perhaps still without its body. NULL if
 * the arguments are too few, too many or not concrete. */
ir_func *ir_linker_reserve(ir_linker *linker, const ir_func *definition, ir_type_list arguments);

/* The reserved or adopted function called `name`, or NULL. */
ir_func *ir_linker_known_function(ir_linker *linker, ir_name name);
ir_func *ir_linker_reserve_deinit(ir_linker *linker, const ir_type *class_type);

/* A function with the body that `func` would be given now, which is itself left as it is. */
const ir_func *ir_linker_draft(ir_linker *linker, const ir_func *func);

/* Gives `instance` a copy of the body of `definition` that keeps to the rules of an instance.
 * False, with a diagnostic, if the copy would not do what the original does. */
bool ir_linker_copy_body(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                         ir_func *instance);

/* What takes the place of a `keypath`, and of the call that makes a float of an integer literal too
 * large for Int64. It is made before the instruction. NULL if that is to stay. */
ir_value *ir_linker_lower_key_path(ir_linker *linker, ir_inst *path);
ir_value *ir_linker_lower_literal(ir_linker *linker, ir_inst *inst);
/* Format 1 allocates key paths itself, and knows nothing of the properties of AnyKeyPath. */
void ir_linker_complete_key_path(ir_linker *linker, ir_inst *allocation);

/* Makes each call that gives C a pointer to an array take the array, by another declaration. */
void ir_linker_pass_arrays_to_c(ir_linker *linker, ir_func *func, ir_arena *scratch);
/* Puts the model's pointers and inline arrays in the place of the raw addresses that SILGen uses.
 * Adds to `replacements` what stands for the values that go. */
void ir_linker_lower_pointers(ir_linker *linker, ir_func *func, ir_map *replacements,
                              ir_arena *scratch);
/* In an instance of the model, settles the branches that ask a type for a constant. */
void ir_linker_fold_static_tests(ir_linker *linker, ir_func *instance);

/* Turns assign_or_init and assign_by_wrapper into calls, where it can tell what they initialise. */
void ir_linker_lower_assignments(ir_linker *linker, ir_func *func);

/* Has `func`, a copy of `definition`, initialise the globals of top-level code that it uses. */
void ir_linker_lower_script_globals(ir_linker *linker, const ir_func *definition, ir_func *func);

/* `function` without what matters only to Swift's ABI: @yield_once_2 becomes @yield_once, and the
 * accessor of a key path a thin function. */
const ir_type *ir_linker_plain_function(ir_linker *linker, const ir_type *function);

/* One use of a function or method. */
typedef struct ir_link_request {
    const ir_inst *reference; /* function_ref, witness_method, class_method or super_method */
    ir_type_list arguments;
    const ir_type *type; /* what the caller takes it for, with the arguments applied */
} ir_link_request;

/* These give something reserved or adopted, or NULL if the callee cannot be known. */
ir_func *ir_linker_resolve_witness(ir_linker *linker, const ir_link_request *request);
ir_func *ir_linker_resolve_method(ir_linker *linker, const ir_link_request *request);

/* How many generic arguments a function of this type takes. */
static inline uint32_t ir_linker_arity(const ir_type *function)
{
    return function == NULL || function->generics == NULL ? 0
                                                          : ir_generics_count(function->generics);
}

/* The type of a definition for these arguments; NULL if it takes another number of them. */
const ir_type *ir_linker_applied_type(ir_linker *linker, const ir_func *definition,
                                      ir_type_list arguments);

/* Whether a function of type `actual` can serve for `expected`, given casts between classes. */
bool ir_linker_types_fit(ir_linker *linker, const ir_type *expected, const ir_type *actual);

/* Which of the functions `symbols`, whose labels alone differ, the Swift source shows `reference`
 * to mean. `usual` if it does not show that; give `count` for none. */
uint32_t ir_linker_choose_overload(ir_linker *linker, const ir_inst *reference,
                                   const ir_name *symbols, uint32_t count, uint32_t usual);

/* Warns that the text does not tell which overload of a method `request` means. */
void ir_linker_report_overloads(ir_linker *linker, const ir_link_request *request);

/* The superclass of a class, or NULL. */
const ir_type *ir_linker_superclass(ir_linker *linker, const ir_type *type);

/* What to call when self's class is exactly `exact_class`; NULL there stands for any other. */
typedef struct ir_link_branch {
    const ir_type *exact_class;
    ir_func *callee;
} ir_link_branch;

/* A function of the request's type that takes the first branch that applies. The last branch is
 * the one for any class. This is that branch's callee if nothing need be tested or cast. */
ir_func *ir_linker_dispatcher(ir_linker *linker, const ir_link_request *request,
                              const ir_link_branch *branches, uint32_t count);

/* A function of the request's type with one more parameter, of the thick metatype `selector`, which
 * chooses the branch. It traps if none applies. */
ir_func *ir_linker_selector(ir_linker *linker, const ir_link_request *request,
                            const ir_type *selector, const ir_link_branch *branches,
                            uint32_t count);

bool ir_linker_is_class(ir_linker *linker, const ir_type *type);
bool ir_linker_descends_from(ir_linker *linker, const ir_type *type, const ir_type *ancestor);

typedef struct ir_class_set {
    ir_type_list types;
    bool is_complete; /* else generic code makes more, whose arguments are not known */
} ir_class_set;

/* The concrete classes that the program makes of a generic one. */
const ir_class_set *ir_linker_specializations(ir_linker *linker, const ir_type *class);

/* `base`, then its descendants. */
ir_class_set ir_linker_classes_from(ir_linker *linker, const ir_type *base);

/* A canonical type with `class` for dynamic Self; NULL there stands for the declaring class. */
const ir_type *ir_linker_bind_self(ir_linker *linker, const ir_type *type, const ir_type *class);
/* The metatype of dynamic Self, made at the entry; NULL if the function has no self. */
ir_value *ir_linker_self_metatype(ir_linker *linker, ir_func *func);
/* Replaces a cast whose target held dynamic Self. Gives what stands for its result, if any. */
ir_value *ir_linker_lower_self_cast(ir_linker *linker, ir_inst *cast, ir_value *self);
/* Warns that `user` traps if self is a `class`; NULL there stands for one that is not known. */
void ir_linker_warn_of_self(ir_linker *linker, const ir_inst *user, const ir_type *class);
/* Ends the block with the trap for a class that Self cannot be bound to. */
void ir_linker_trap_for_self(ir_builder *b);

/* Ends the block by testing whether an object or a metatype is exactly of `class`, as
 * ir_linker_test_exact() does. */
ir_block *ir_linker_test_class(ir_builder *b, ir_value **value, const ir_type *class);

/* existential.c */

bool ir_linker_is_existential(const ir_type *type); /* or an existential metatype */
/* `bound` is a protocol or a class. */
ir_answer ir_linker_conforms(ir_linker *linker, const ir_type *type, const ir_type *bound);
ir_answer ir_linker_can_hold(ir_linker *linker, const ir_type *existential, const ir_type *type);
/* Whether code may be made from the list below. Ask this first. */
bool ir_linker_knows_held_types(ir_linker *linker);
/* The types for which an [exact] test of the existential may hold. Warns at its first `user` if
 * some may be missing. */
ir_type_list ir_linker_held_types(ir_linker *linker, const ir_type *existential,
                                  const ir_inst *user);

/* opened.c */

/* Gives whether it changed anything. A copy of a key of `originals` gets that key's value. */
bool ir_linker_lower_openings(ir_linker *linker, ir_func *func, ir_map *originals);

/* cast.c and caster.c */

bool ir_op_is_checked_cast(ir_op op);
/* Adds to `replacements` what stands for the values that go; casts in memory have none. */
void ir_linker_lower_casts(ir_linker *linker, ir_func *func, ir_map *replacements);
/* (@in_guaranteed From) -> @out To?, or NULL if the cast is to stay. */
ir_func *ir_linker_caster(ir_linker *linker, const ir_inst *origin, const ir_type *from,
                          const ir_type *to);
/* (@in_guaranteed Existential) -> Metatype, or NULL. */
ir_func *ir_linker_type_finder(ir_linker *linker, const ir_inst *origin, const ir_type *existential,
                               const ir_type *metatype);
void ir_linker_forget_casts(ir_linker *linker);

/* local_types.c and opaque_results.c */

void ir_linker_define_opaque_results(ir_linker *linker);
void ir_linker_declare_local_types(ir_linker *linker);
/* The name of a type that is in scope in `definition`, and that another type has too; or NULL. */
ir_name ir_linker_ambiguous_local_type(ir_linker *linker, const ir_func *definition);

/* noncopyable.c and value_deinit.c */

const ir_type *ir_linker_without_move_only(ir_linker *linker, const ir_type *type);
/* Adds to `replacements` what stands for the values that go. False, with a diagnostic, if it cannot
 * tell where a deinit runs. */
bool ir_linker_lower_noncopyable(ir_linker *linker, ir_func *func, ir_map *replacements);
/* Keeps a later run from lowering an exported function again. */
void ir_linker_mark_lowered(ir_linker *linker, ir_func *func);

void ir_linker_index_value_deinits(ir_linker *linker);
const ir_func *ir_linker_value_deinit(ir_linker *linker, const ir_type *type); /* or NULL */
/* Whether the type has a deinit, or holds a value that does. */
bool ir_linker_runs_deinits(ir_linker *linker, const ir_type *type);
/* Gives those deinits copies of what is at `address`, which stays. */
void ir_linker_run_deinits(ir_linker *linker, ir_builder *b, ir_value *address);

/* describe.c and mirror.c */

/* Gives `instance` a body, if `definition` is one of the model's two that describe any value. */
bool ir_linker_write_describer(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                               ir_func *instance);

/* The same for the function that fills a Mirror. */
bool ir_linker_write_reflector(ir_linker *linker, const ir_func *definition, ir_type_list arguments,
                               ir_func *instance);

/* edit.c */

/* Offers `replacement` each part of a canonical type, outermost first. */
const ir_type *ir_linker_replace_types(ir_linker *linker, const ir_type *type,
                                       ir_type_mapper *replacement, void *context);
/* A generic argument as a type in memory. */
const ir_type *ir_linker_lowered(ir_linker *linker, const ir_type *type);
/* The entry of a new, adopted, thin function. */
ir_builder ir_linker_begin_function(ir_linker *linker, const char *name, ir_signature signature,
                                    const ir_inst *origin);
ir_value *ir_linker_call_model(ir_linker *linker, ir_builder *b, ir_model_function function,
                               ir_type_list types, ir_values arguments);
/* `callee` is not generic, so the call loses its substitutions. */
void ir_linker_set_callee(ir_inst *call, ir_value *callee);
/* Moves `first` and what follows it to a new block. */
ir_block *ir_linker_split_block(ir_block *block, ir_inst *first);
void ir_linker_remove_unreachable(ir_func *func);
void ir_linker_trap(ir_builder *b, const char *message);
/* Moves what lies at `payload` into an Optional; NULL makes that nil. */
void ir_linker_set_optional(ir_builder *b, ir_value *optional, ir_value *payload);

/* switch_enum_addr, with a new block for each case. */
ir_inst *ir_linker_switch_cases(ir_builder *b, ir_value *address);
/* Goes on in the block of one. Gives the address of its payload, which is to be taken, or NULL. */
ir_value *ir_linker_enter_case(ir_builder *b, const ir_inst *test, uint32_t index);

/* A terminator with two new successors. The builder goes on in the first. */
ir_inst *ir_linker_branch(ir_builder *b, ir_op op, ir_values operands, const ir_field *fields,
                          uint32_t field_count);
/* These go on where the test holds, and give the block in which it does not. */

/* `value` becomes one of that type. The other block takes it as its argument. */
ir_block *ir_linker_test_exact(ir_builder *b, ir_value **value, const ir_type *type);
/* The address of an Optional becomes that of its payload, which is to be taken. */
ir_block *ir_linker_unwrap(ir_builder *b, ir_value **optional);

#endif
