/* What the Swift declarations say about types. A declaration's prefix is its text
 * up to the keyword, as in "@MainActor public final class". */
#ifndef IR_IR_TYPES_DECL_H
#define IR_IR_TYPES_DECL_H

#include <string.h>

#include "base/map.h"
#include "base/vec.h"
#include "ir/types/generics.h"

typedef enum ir_decl_kind {
    IR_DECL_UNDECLARED, /* only extended */
    IR_DECL_STRUCT,
    IR_DECL_ENUM,
    IR_DECL_CLASS,
    IR_DECL_PROTOCOL,
    IR_DECL_ALIAS,
    IR_DECL_ASSOCIATED_TYPE,
} ir_decl_kind;

/* The attributes and modifiers that matter to types. */
enum {
    IR_DECL_HAS_STORAGE = 1 << 0,
    IR_DECL_STATIC = 1 << 1,
    IR_DECL_NO_DERIVATIVE = 1 << 2,
    IR_DECL_INDIRECT = 1 << 3,
    IR_DECL_WEAK = 1 << 4,
    IR_DECL_UNOWNED = 1 << 5,
    IR_DECL_UNMANAGED = 1 << 6,
    IR_DECL_MOVE_ONLY = 1 << 7,
    IR_DECL_HIDES_STORAGE = 1 << 8, /* it has storage that its parts do not show */
    IR_DECL_OBJC = 1 << 9,
    IR_DECL_COMPUTED = 1 << 10,
    IR_DECL_LAZY = 1 << 11,
    IR_DECL_NONESCAPABLE = 1 << 12,
    IR_DECL_HAS_VALUE = 1 << 13,
    IR_DECL_AMBIGUOUS = 1 << 14, /* the file also uses another module's type of this name */
    IR_DECL_UNREAD = 1 << 15,    /* its text could be parsed only in part */
    IR_DECL_HAS_DEINIT = 1 << 16,
    IR_DECL_ACTOR = 1 << 17,
    IR_DECL_LET = 1 << 18,
    IR_DECL_REDECLARED = 1 << 19, /* another Swift file has a different private type of this name */
};

/* A stored property or a case. */
typedef struct ir_decl_part {
    ir_name name;
    const ir_type *type; /* as written; NULL if none is */
    unsigned flags;
} ir_decl_part;

/* A superclass, protocol or `~Copyable` after the colon of a type or of an extension. */
typedef struct ir_inherited {
    const ir_type *type;
    const ir_generics *conditions; /* the extension's `where`, or NULL */
    ir_name prefix;                /* of the type or the extension */
    ir_name attribute;             /* the last before the name, as "@MainActor", or NULL */
} ir_inherited;

/* A function or a variable. */
typedef struct ir_value_decl {
    ir_name name, prefix;
} ir_value_decl;

/* A stored property that the `@storageRestrictions` of a property's init accessor names. */
typedef struct ir_restriction {
    ir_name property, storage;
} ir_restriction;

typedef IR_VEC(ir_decl_part) ir_decl_parts;

typedef struct ir_decl {
    ir_decl_kind kind;
    unsigned flags;
    ir_name name, prefix;
    const ir_generics *generics;
    const ir_generics *requirements; /* its own `where` */
    const ir_generics *conditions;   /* the `where` of the extension that holds it */
    const ir_type *superclass; /* the first name after its own colon, which may be a protocol */
    const ir_type *aliased;    /* of an alias; of an associated type, its default */
    IR_VEC(ir_inherited) inherited;
    ir_decl_parts parts;
    /* Where the prelude models a type with parts of its own, those that Swift really has. It writes
     * them in an extension. */
    ir_decl_parts real_parts;
    /* The functions and computed properties of a class or protocol. A function's type is NULL
     * unless it is a plain one. */
    ir_decl_parts methods;
    IR_VEC(ir_value_decl) values;        /* with those of its extensions */
    IR_VEC(ir_restriction) restrictions; /* for each, what it initialises and then accesses */
    IR_VEC(struct ir_decl *) associated_types;
    ir_map members;                      /* by name: its nested types and those of its extensions */
    struct ir_decl *sibling;             /* another of the same name, under other conditions */
    const struct ir_source *linked_from; /* NULL in the file and in Swift's library */
} ir_decl;

/* Zero-initialised is empty. */
typedef struct ir_decls {
    ir_decl file, library; /* their members are the top-level types */
    ir_map modules;        /* the names that the file imports */
    ir_map parameters;     /* the names that some declaration gives to a generic parameter */
    bool has_unread;       /* some declaration could not be parsed, and may add a conformance */
    bool has_redeclared;   /* some declaration is IR_DECL_REDECLARED */
    bool is_printed;       /* by swiftc, which names every nested type in full */
    IR_VEC(ir_decl *) all;
} ir_decls;

/* The enum by which stored output says its format: see text/stored.h. */
#define IR_DECL_FORMAT_MARK "_LibIRFormat2"

/* Before the declarations that the linker writes for the types of functions. */
#define IR_DECL_LOCAL_MARK "@_semantics(\"local\")"

static inline bool ir_decl_is_local(const ir_decl *decl)
{
    return decl->prefix != NULL && strstr(decl->prefix, IR_DECL_LOCAL_MARK) != NULL;
}

/* The prelude so marks the types that give way to a linked file's of the same name,
 * and their conformances. */
static inline bool ir_prefix_is_replaceable(ir_name prefix)
{
    return prefix != NULL && strstr(prefix, "@_semantics(\"replaceable\")") != NULL;
}

void ir_decls_free(ir_decls *decls);

/* The name that `text` spells, without any backquotes. */
ir_name ir_decl_name(struct ir_types *types, const char *text, size_t length);

/* The name of a type, with backquotes exactly if it cannot be read without them. */
ir_name ir_decl_type_name(struct ir_types *types, ir_name name);

/* `Type_Module`: what a type is called in a file of several modules, if another has its name. */
ir_name ir_decl_merged_name(ir_names *names, const char *module, const char *type);

/* The member `name` of `parent`, added as undeclared if there is none. */
ir_decl *ir_decl_open(ir_decls *decls, ir_decl *parent, ir_name name);
/* A declaration of that member. If one exists, the new one is its sibling. */
ir_decl *ir_decl_add(ir_decls *decls, ir_decl *parent, ir_name name, ir_decl_kind kind);

/* The declaration that an extension of `type` adds to, under `root`. */
ir_decl *ir_decl_open_extended(struct ir_types *types, ir_decl *root, const ir_type *type);
/* Adds what the rest of the file tells: the associated types that only its witness tables name, and
 * the C enums and ambiguous names that its symbols show. */
void ir_decls_complete(ir_module *module);
/* Adds only those associated types, from the tables of the file or the library from `first` on. */
void ir_decls_adopt_witnesses(ir_module *module, bool is_library, uint32_t first);
/* Marks the private types of one name, which files of a module may have and swiftc prints alike. */
void ir_decls_notice_redeclarations(ir_decls *decls);
bool ir_decls_have_same_parts(const ir_decl *one, const ir_decl *other);

static inline const ir_decl *ir_decl_member(const ir_decl *parent, ir_name name)
{
    return parent == NULL ? NULL : ir_map_get_pointer(&parent->members, name);
}

/* What the file, and then the library, say about one type. Either may be NULL. The library's is, if
 * the file does not merely extend the type. */
typedef struct ir_decl_pair {
    const ir_decl *of[2];
} ir_decl_pair;

/* `type` is canonical. */
ir_decl_pair ir_decl_lookup(const struct ir_types *types, const ir_type *type);
/* Whether swiftc may have printed a type of the library just as it printed this one of the file. */
bool ir_decl_has_namesake(const struct ir_types *types, const ir_decl *decl);
/* Whether the file is the standard library, or stands in for it: it declares Optional. */
bool ir_decls_are_of_swift(const struct ir_types *types);
/* The declaration proper, or NULL. */
const ir_decl *ir_decl_of(const struct ir_types *types, const ir_type *type);

#endif
