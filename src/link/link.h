/* Linking: turning what a call names into a function with a body and no generics.
 *
 * An instance is a copy of a function, from the file or the library, for concrete generic
 * arguments. In an instance:
 *  - every type is canonical and concrete, and conventions are those of the original;
 *  - every function_ref names an instance, and its calls have no substitutions; or else it names
 *    something that ir_link_reference() gives without a body, and its calls are as they were;
 *  - witness_method, class_method and super_method have become function_ref, unless the callee
 *    cannot be known, as for an opened existential. A method that may be overridden goes through a
 *    generated function that tests self, an object or a thick metatype, by checked_cast_br [exact];
 *  - in a whole program, a cast is between classes or is an [exact] test of what an existential
 *    holds, unless its outcome cannot be told;
 *  - dynamic Self is the declaring class in types, and the metatype of self where it matters;
 *  - a linked coroutine is @yield_once, and writes to properties with init accessors are calls;
 *  - in raw SIL, noncopyable values are ordinary ones, and their deinits are called explicitly;
 *  - ownership qualifiers, copies and borrows suit types that have turned out trivial;
 *  - an array literal's elements are addressed by ref_tail_addr, whichever compiler printed it.
 * Instances are made on demand, one function at a time, and are not part of the file until they
 * are exported. */
#ifndef IR_LINK_LINK_H
#define IR_LINK_LINK_H

#include "base/diag.h"
#include "ir/build.h"
#include "ir/module.h"

typedef struct ir_linker ir_linker;

/* Read any linked files into the module's library first. */
ir_linker *ir_linker_new(ir_module *module, ir_diags *diags);
void ir_linker_free(ir_linker *linker);

/* Says that the file and its links are all of the program. Casts are then worked out, and the code
 * that opens an existential becomes a choice among copies for the types that it may hold. */
void ir_linker_assume_whole_program(ir_linker *linker);
/* The same, but existentials are left as they are if those types have no bound. */
void ir_linker_assume_interpreter(ir_linker *linker);
ir_module *ir_linker_module(const ir_linker *linker);
/* Whether instances may copy and destroy noncopyable values like any others. */
bool ir_link_allows_copies(const ir_linker *linker);

/* The instance of the function called `name`; the same one each time. It has no body if none is
 * known. NULL, with a diagnostic at `use`, if there is no such function or no bound to its
 * specialisation. Its name is unique in the module: the original's, and for an instance with a
 * body a suffix after a dot. The caller may transform it, but not change its type or meaning. */
ir_func *ir_link(ir_linker *linker, ir_name name, ir_type_list arguments, ir_span use);

/* The same for a function that the user names, who must give as many arguments as it takes. */
ir_func *ir_link_entry(ir_linker *linker, const ir_func *original, ir_type_list arguments);

/* The function that a function_ref in an instance, or in an adopted function, names. NULL, with a
 * diagnostic, if there is no bound to its specialisation. */
ir_func *ir_link_reference(ir_linker *linker, const ir_inst *function_ref);

/* The callee of a call in an instance, for these generic arguments in the place of its own, which
 * name an opened existential. NULL if it cannot be known. */
ir_func *ir_link_call(ir_linker *linker, const ir_inst *call, ir_type_list arguments);

/* The instance of the deallocating deinit of a class, or NULL if it has none. */
ir_func *ir_link_deinit(ir_linker *linker, const ir_type *class_type);

/* The classes of the file and its library; a generic one with each set of concrete arguments that
 * the program gives it. */
ir_type_list ir_link_classes(ir_linker *linker);

/* The static initializer of `global` as an instance without a type, or NULL if it has none. */
ir_func *ir_link_initializer(ir_linker *linker, const ir_global *global);

/* What an instance is a copy of. The name is the function's own if it is no instance. */
typedef struct ir_instance_origin {
    ir_name name;
    ir_type_list arguments;
    bool is_from_prelude;
} ir_instance_origin;

ir_instance_origin ir_link_origin(const ir_linker *linker, const ir_func *instance);

/* Whether `witness` is about the function that `instance` is a copy of, for these arguments. */
bool ir_link_has_witness(const ir_linker *linker, const ir_func *instance,
                         const ir_derivative_witness *witness);

/* What C calls a function that is declared @convention(c); NULL for any other. */
ir_name ir_link_c_name(ir_linker *linker, const ir_func *func);

/* `name` if no function has it, or else `name.N`. Either way the result is now taken. */
ir_name ir_link_fresh_name(ir_linker *linker, const char *name);
/* The length of a name without the suffix that makes it fresh. */
size_t ir_link_stem_length(const char *name);

/* Makes a generated function, which keeps to the rules of an instance, known by its name. */
void ir_link_adopt(ir_linker *linker, ir_func *func);

/* Adds `func` to the file, with every instance, adopted function and declaration that it needs. */
void ir_link_export(ir_linker *linker, ir_func *func);
/* The same for several, which visits what they share once. */
void ir_link_export_all(ir_linker *linker, ir_func *const *funcs, uint32_t count);

/* Whether an existential is the reference to an instance, and no box. */
bool ir_type_is_class_existential(ir_module *module, const ir_type *type);
/* All the types that the program may put in an existential; false if they are not known. */
bool ir_link_held_types(ir_linker *linker, const ir_type *existential, ir_type_list *types);
/* copy_addr to [init] */
void ir_linker_initialize(ir_builder *b, ir_value *from, ir_value *to, bool takes);
/* init_existential_addr */
ir_value *ir_linker_box(ir_builder *b, ir_value *existential, const ir_type *type);
/* checked_cast_addr_br. It goes on where the cast succeeds, and gives the block in which it fails.
 */
ir_block *ir_linker_try_cast(ir_builder *b, ir_value *from, ir_value *to, const char *consumption,
                             bool is_exact);

typedef enum ir_model_function {
#define IR_MODEL_FUNCTION(constant, symbol) IR_MODEL_##constant,
#include "link/model_functions.def"
#undef IR_MODEL_FUNCTION
    IR_MODEL_FUNCTION_COUNT
} ir_model_function;

/* Its symbol, for ir_link(). */
ir_name ir_model_symbol(ir_module *module, ir_model_function function);

#endif
