/* Where a module keeps its types, and what it has worked out about them. */
#ifndef IR_IR_TYPES_TYPE_STORE_H
#define IR_IR_TYPES_TYPE_STORE_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/arena.h"
#include "base/map.h"
#include "base/table.h"
#include "ir/types/decl.h"

/* Names that the code compares against, interned once. */
#define IR_TYPE_WORDS(X)       \
    X(nothing, "")             \
    X(any, "any")              \
    X(each, "each")            \
    X(repeat, "repeat")        \
    X(inverse, "~")            \
    X(var, "var")              \
    X(thin, "thin")            \
    X(thick, "thick")          \
    X(self, "Self")            \
    X(swift, "Swift")          \
    X(builtin, "Builtin")      \
    X(any_type, "Any")         \
    X(any_object, "AnyObject") \
    X(optional, "Optional")    \
    X(copyable, "Copyable")    \
    X(escapable, "Escapable")  \
    X(bitwise_copyable, "BitwiseCopyable")

typedef struct ir_type_words {
#define IR_WORD_FIELD(field, text) ir_name field;
    IR_TYPE_WORDS(IR_WORD_FIELD)
#undef IR_WORD_FIELD
} ir_type_words;

/* The answers that are asked for too often to take a lock. */
typedef enum ir_type_cache {
    IR_CACHE_CANONICAL,
    IR_CACHE_PRINTED, /* canonical but for @substituted */
    IR_CACHE_ADDRESS,
    IR_CACHE_LAYOUT,
    IR_CACHE_FACTS, /* outside any generic scope */
    IR_CACHE_COUNT,
} ir_type_cache;

typedef struct ir_type_record {
    ir_type type;
    struct ir_type_record *next; /* with the same hash */
    uint32_t depth, size;
    _Atomic(const void *) cache[IR_CACHE_COUNT];
} ir_type_record;

/* What an opaque result type stands for, in the parameters of the function that returns it. */
typedef struct ir_underlying_type {
    const ir_generics *generics;
    const ir_type *type;
} ir_underlying_type;

typedef struct ir_types {
    ir_names *names;
    ir_type_words words;
    ir_decls decls;
    const ir_type *empty_tuple;
    ir_map opaque_results; /* ir_underlying_type, by the attribute that names each */
    pthread_mutex_t lock;  /* guards what follows */
    ir_arena arena;
    ir_map records;
    ir_table generics, answers;
} ir_types;

/* The one type that has the fields of `shape`. NULL if an element is, or past the limits. */
const ir_type *ir_type_intern(ir_types *types, const ir_type *shape);

const ir_type *ir_type_modified(ir_types *types, ir_name modifier, const ir_type *base);
const ir_type *ir_type_pack(ir_types *types, ir_type_list elements);
/* What stands between the brackets of `Name<>`, whose pack is empty. */
const ir_type *ir_type_no_argument(ir_types *types);
/* A stand-in for a type that is like `type`, but cannot be told exactly. */
const ir_type *ir_type_unresolved(ir_types *types, const ir_type *type);

/* Works out `signature` for a SIL function type. The arrays go in `arena`. */
const ir_signature *ir_signature_decode(ir_types *types, const ir_type *function, ir_arena *arena);
/* The reverse, with a pattern and its substitutions, or NULL for both. */
const ir_type *ir_signature_encode(ir_types *types, const ir_signature *signature,
                                   const ir_generics *pattern, const ir_type *substitutions);
/* Whether the attribute says how a value is passed or stored, and so is no part of a function. */
bool ir_attribute_is_of_value(const char *attribute);
/* Whether it says how a parameter, result or error is passed. */
bool ir_attribute_is_of_passing(const char *attribute);
/* Whether the function type has a word that only SIL has. */
bool ir_function_is_lowered(const ir_type *function);

/* A copy that lives as long as the module. */
void *ir_types_keep(ir_types *types, const void *data, size_t size);

/* A question that is answered once: `topic` is the address of something private to the asker. */
typedef struct ir_question {
    const void *topic, *about[4];
} ir_question;

const void *ir_types_recall(ir_types *types, const ir_question *question);
void ir_types_remember(ir_types *types, const ir_question *question, const void *answer);

/* Makes `underlying` the canonical form of an opaque result type, once the answers are dropped. */
void ir_type_define_opaque(ir_types *types, const ir_type *opaque, ir_underlying_type underlying);

/* Drops every answer, after declarations have been added. No other thread may use the types. */
void ir_types_forget(ir_types *types);

static inline const void *ir_type_cached(const ir_type *type, ir_type_cache which)
{
    return atomic_load_explicit(&((ir_type_record *)type)->cache[which], memory_order_acquire);
}

static inline void ir_type_set_cached(const ir_type *type, ir_type_cache which, const void *answer)
{
    atomic_store_explicit(&((ir_type_record *)type)->cache[which], answer, memory_order_release);
}

static inline ir_type_list ir_type_elements(const ir_type *type)
{
    return (ir_type_list){type->elements, type->count};
}

/* Whether `type` is the bare name `name`, with or without generic arguments. */
static inline bool ir_type_is_named(const ir_type *type, ir_name name)
{
    return type->kind == IR_TYPE_NAMED && type->base == NULL && type->name == name;
}

static inline bool ir_type_has_modifier(const ir_type *type, ir_name modifier)
{
    return type->kind == IR_TYPE_MODIFIED && type->name == modifier;
}

/* Whether `type` is another in parentheses. A tuple of one pack expansion is a real tuple. */
static inline bool ir_type_is_parenthesized(const ir_type *type)
{
    return type->kind == IR_TYPE_TUPLE && type->count == 1 && type->labels == NULL &&
           (type->elements[0]->kind != IR_TYPE_MODIFIED ||
            strcmp(type->elements[0]->name, "repeat") != 0);
}

typedef IR_VEC(const ir_type *) ir_type_vec;

#endif
