/* Types, both Swift's and SIL's.
 *
 * A type is interned in its module, so equal spellings are equal pointers. It keeps its sugar for
 * printing; ir_type_canonical() gives the form in which equal meanings are equal pointers.
 * NULL stands for a type that is not known, and every function here accepts and passes it on.
 * Several threads may use one module's types at once. */
#ifndef IR_IR_TYPES_TYPE_H
#define IR_IR_TYPES_TYPE_H

#include "base/buffer.h"
#include "base/intern.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ir_module ir_module;
typedef struct ir_type ir_type;
typedef struct ir_generics ir_generics; /* a generic signature: parameters and requirements */

typedef struct ir_type_list {
    const ir_type *const *items;
    uint32_t count;
} ir_type_list;

typedef enum ir_type_kind {
    IR_TYPE_BUILTIN,      /* Builtin.Int64: `name` is "Int64" */
    IR_TYPE_NAMED,        /* base.name<elements>: a nominal type or a generic parameter */
    IR_TYPE_TUPLE,        /* (elements), with `labels` */
    IR_TYPE_ADDRESS,      /* *base */
    IR_TYPE_METATYPE,     /* base.Type: `name` is "thin", "thick", ... or NULL */
    IR_TYPE_BOX,          /* { var elements }: `labels` are "var" or "let" */
    IR_TYPE_SIL_FUNCTION, /* `signature` */
    IR_TYPE_FUNCTION,     /* a Swift function type, before lowering */
    IR_TYPE_EXISTENTIAL,  /* any P & Q: `name` is "any" or NULL; or "Any" or "AnyObject" alone */
    IR_TYPE_MODIFIED,     /* `name` before `base`: @sil_weak T, inout T, each T, ~Copyable */
    IR_TYPE_OPENED,       /* @opened("name", base) Self */
    IR_TYPE_PACK,         /* Pack{elements} */
    IR_TYPE_INTEGER,      /* the generic argument `name` */
    IR_TYPE_SUGAR,        /* see ir_type_form; never canonical */
} ir_type_kind;

/* What tells apart types of one kind. */
typedef enum ir_type_form {
    IR_FORM_PLAIN,
    IR_FORM_ANY_METATYPE,      /* any P.Type, where the plain form is (any P).Type */
    IR_FORM_PROTOCOL_METATYPE, /* P.Protocol */
    IR_FORM_UNRESOLVED,        /* stands for a type that the declarations do not determine */
    IR_FORM_ARRAY,             /* [T] */
    IR_FORM_DICTIONARY,        /* [K : V] */
    IR_FORM_INLINE_ARRAY,      /* [3 of T] */
    IR_FORM_OPTIONAL,          /* T? */
    IR_FORM_UNWRAPPED,         /* T! */
    IR_FORM_VARIADIC,          /* T... */
} ir_type_form;

/* A type nested deeper, or of more parts, cannot be made: it is NULL. */
enum { IR_TYPE_MAX_DEPTH = 256, IR_TYPE_MAX_SIZE = 1 << 20 };

/* How a parameter, result or yield is passed. */
typedef enum ir_convention {
    IR_UNOWNED, /* no attribute: direct, and usually trivial */
    IR_OWNED,
    IR_GUARANTEED,
    IR_IN,
    IR_IN_GUARANTEED,
    IR_INOUT,
    IR_INOUT_ALIASABLE,
    IR_OUT,
} ir_convention;

/* A parameter, result or yield. Its type is never an address, even if it is passed by one. */
typedef struct ir_param {
    const ir_type *type;
    ir_convention convention;
    bool is_no_derivative;
    ir_name variant;    /* "@autoreleased", "@pack_out", ...: a rarer spelling of `convention` */
    ir_name attributes; /* any others, as "@sil_isolated" */
} ir_param;

static inline bool ir_param_is_inout(ir_param param)
{
    return param.convention == IR_INOUT || param.convention == IR_INOUT_ALIASABLE;
}

typedef enum ir_coroutine {
    IR_NO_COROUTINE,
    IR_YIELD_ONCE,
    IR_YIELD_ONCE_2,
    IR_YIELD_MANY
} ir_coroutine;
typedef enum ir_representation {
    IR_THICK,
    IR_THIN,
    IR_METHOD,
    IR_WITNESS_METHOD,
    IR_C_FUNCTION,
    IR_BLOCK,
    IR_OBJC_METHOD,
    IR_OTHER_REPRESENTATION,
} ir_representation;

/* A SIL function type. Arguments are the indirect results, an indirect error, then `params`. */
typedef struct ir_signature {
    const ir_generics *generics; /* NULL unless generic */
    const ir_param *params, *results, *yields;
    uint32_t param_count, result_count, yield_count;
    ir_param error; /* its type is NULL unless the function throws */
    ir_coroutine coroutine;
    ir_representation representation;
    ir_convention callee; /* of a thick function: IR_GUARANTEED is @callee_guaranteed */
    bool is_async, is_noescape, is_differentiable, is_sendable;
    /* Whole attributes, or NULL. The first two count only while they agree with the above. */
    ir_name convention, differentiability, lifetime, other_attributes;
} ir_signature;

/* A function type holds its syntax: `name` is its attributes, `elements` its parameters and `base`
 * its result. Ask the `signature` of the canonical type what they mean. */
struct ir_type {
    ir_type_kind kind;
    ir_type_form form;
    uint32_t count; /* of `elements` */
    ir_name name;
    const ir_type *base;
    const ir_type *const *elements;
    const ir_name *labels;       /* NULL if there are none */
    const ir_generics *generics; /* of a function */
    const ir_generics *pattern;  /* @substituted <pattern> ... for <substitutions>; also of a box */
    const ir_type *substitutions; /* a pack */
    ir_name effects;              /* of a Swift function: "async throws" */
    const ir_type *thrown;        /* throws(thrown) */

    /* These follow from the above. */
    const ir_signature *signature;
    bool has_swift_function, has_opened;
    bool is_doubtful; /* something in it is IR_FORM_UNRESOLVED, so it may equal another type */
};

/* For ir_module_new() and ir_module_free(): `module->types`. */
struct ir_types *ir_types_new(ir_names *names);
void ir_types_free(struct ir_types *types);

/* Making types. These copy what they are given. The result is canonical if the parts are. */
const ir_type *ir_type_builtin(ir_module *module, const char *name);
const ir_type *ir_type_named(ir_module *module, const ir_type *base, const char *name,
                             ir_type_list arguments);
const ir_type *ir_type_tuple(ir_module *module, ir_type_list elements);
const ir_type *ir_type_address(ir_module *module, const ir_type *object);
const ir_type *ir_type_metatype(ir_module *module, const ir_type *instance, bool is_thick);
const ir_type *ir_type_box(ir_module *module, const ir_type *content);
const ir_type *ir_type_optional(ir_module *module, const ir_type *wrapped);
const ir_type *ir_type_function(ir_module *module, const ir_signature *signature);

static inline bool ir_type_is_address(const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_ADDRESS;
}

/* `type` without its `*`. */
static inline const ir_type *ir_type_object(const ir_type *type)
{
    return ir_type_is_address(type) ? type->base : type;
}

bool ir_convention_is_indirect(ir_convention convention);

/* Recognising canonical types. */
bool ir_type_is_float(const ir_type *type); /* a builtin one */
bool ir_type_is_inline_array(const ir_type *type);
bool ir_type_is_unsigned(const ir_type *type); /* asked of an integer: UInt, UInt8, ... */
bool ir_type_is_opened(const ir_type *type);  /* an opened existential, or a type spelt after one */
bool ir_type_has_opened(const ir_type *type); /* anywhere in it */
/* T for a box of one T, for Array<T> or for Optional<T>, and else NULL. */
const ir_type *ir_type_box_content(const ir_type *type);
const ir_type *ir_type_array_element(const ir_type *type);
const ir_type *ir_type_pointee(const ir_type *type); /* of an Unsafe(Mutable)Pointer */
const ir_type *ir_type_optional_payload(const ir_type *type);

/* Removes sugar, module prefixes and type aliases, applies @substituted, numbers bound generic
 * parameters, and resolves members of concrete types (`Double.TangentVector`). Memoised. */
const ir_type *ir_type_canonical(ir_module *module, const ir_type *type);

/* `type` with the parameters of `generics` replaced by the Swift types `arguments`, lowered where
 * they land in a SIL position. Canonical. */
const ir_type *ir_type_substitute(ir_module *module, const ir_type *type,
                                  const ir_generics *generics, ir_type_list arguments);

/* The same for a type in a Swift position, such as a generic argument of a call. */
const ir_type *ir_type_substitute_formal(ir_module *module, const ir_type *type,
                                         const ir_generics *generics, ir_type_list arguments);

/* The type of a function as its body sees it: canonical, but in its own generic parameters. */
const ir_type *ir_type_in_body(ir_module *module, const ir_type *function);

/* The type of a generic callee at a call: substituted, and no longer generic. */
const ir_type *ir_type_apply(ir_module *module, const ir_type *function, ir_type_list arguments);

/* Matches `pattern` against the canonical `type`, and fills in an argument for each parameter of
 * `generics` that occurs in it. The arguments start out NULL, or as they must be. */
bool ir_type_match(ir_module *module, const ir_type *pattern, const ir_type *type,
                   const ir_generics *generics, const ir_type **arguments);
bool ir_type_mentions(const ir_type *type, const ir_generics *generics);
uint32_t ir_generics_count(const ir_generics *generics);

/* The arguments of a call, which are also those of the entry block. Indirect ones are addresses. */
uint32_t ir_signature_argument_count(const ir_signature *signature);
uint32_t ir_signature_first_param(const ir_signature *signature); /* the argument of params[0] */
ir_param ir_signature_argument(const ir_signature *signature, uint32_t index);
const ir_type *ir_param_value_type(ir_module *module, ir_param param);
/* What `return` returns: the one direct result, or else a tuple of them. */
const ir_type *ir_signature_result_type(ir_module *module, const ir_signature *signature);

/* As swiftc prints it, without the `$`. */
void ir_type_print(ir_buffer *out, const ir_type *type);
void ir_generics_print(ir_buffer *out, const ir_generics *generics);
/* A type as a name that lives as long as the module, for messages. */
const char *ir_type_text(ir_module *module, const ir_type *type);

#endif
