/* The declaration that a symbol is named after, and the names by which a user may call it. */
#include "mangle/names.h"

#include "mangle/derivative.h"
#include "mangle/print.h"
#include "mangle/read.h"

#include <stdlib.h>

const char *ir_symbol_without_sigil(const char *name)
{
    /* The name of a macro's file begins with an `@` of its own. */
    return name + (name[0] == '@' && strncmp(name, MACRO_PREFIX, strlen(MACRO_PREFIX)) != 0);
}

static char *text_of(const char *symbol, unsigned flags)
{
    ir_demangler *d = ir_demangler_new();
    char *text = NULL;

    if (d != NULL) {
        size_t length = ir_demangler_text(d, symbol, strlen(symbol), flags, NULL, 0);

        text = has_failed(d) ? strndup(symbol, length) : ir_demangler_copy_output(d);
    }
    ir_demangler_free(d);
    return text;
}

char *ir_symbol_text(const char *symbol)
{
    return text_of(symbol, 0);
}

char *ir_symbol_simplified_text(const char *symbol)
{
    return text_of(symbol, IR_DEMANGLE_SIMPLIFIED);
}

typedef struct {
    ir_symbol_role role;
    bool is_static;
    ir_node *declaration; /* or a plain name; NULL if there is neither */
    ir_node *accessor;
} subject;

static void note_role(subject *s, ir_symbol_role role)
{
    if (s->role == IR_SYMBOL_ORIGINAL)
        s->role = role;
}

static ir_symbol_role role_of_wrapper(const ir_node *node)
{
    switch (node->kind) {
    case NODE_AutoDiffFunction:
        return IR_SYMBOL_DERIVATIVE;
    case NODE_ExplicitClosure:
    case NODE_ImplicitClosure:
        return IR_SYMBOL_CLOSURE;
    case NODE_GlobalVariableOnceFunction:
        return IR_SYMBOL_INITIAL_VALUE;
    case NODE_AsyncFunctionPointer:
    case NODE_CoroFunctionPointer:
    case NODE_AccessibleFunctionRecord:
    case NODE_DynamicallyReplaceableFunctionKey:
    case NODE_DynamicallyReplaceableFunctionVar:
    case NODE_OutlinedVariable:
    case NODE_OutlinedReadOnlyObject:
        return IR_SYMBOL_DATA;
    default:
        break;
    }
    if (node_has(node, TRAIT_SPECIALIZATION))
        return IR_SYMBOL_SPECIALIZATION;
    if (node_has(node, TRAIT_INITIALIZES))
        return IR_SYMBOL_INITIAL_VALUE;
    return node_has(node, TRAIT_ATTRIBUTE | TRAIT_FORWARDS) ? IR_SYMBOL_THUNK : IR_SYMBOL_DATA;
}

/* The child that a wrapper is about: the first that is no attribute, number or generic signature.
 */
static ir_node *wrapped_by(const ir_node *node)
{
    if (node->kind == NODE_ProtocolWitness)
        return node->child[1];
    for (size_t i = 0; i < node->count; i++) {
        ir_node *child = node->child[i];
        bool is_forwarder = node_has(child, TRAIT_THUNK) && child->count > 0;

        if ((!node_has(child, TRAIT_ATTRIBUTE) || is_forwarder) && child->payload != HOLDS_NUMBER &&
            child->kind != NODE_DependentGenericSignature)
            return child;
    }
    return NULL;
}

static bool is_plain_name(const ir_node *node)
{
    return node->kind == NODE_CName || node->kind == NODE_Identifier;
}

static bool has_own_name(const ir_node *node)
{
    return node_has(node, TRAIT_DECLARATION) && !node_has(node, TRAIT_PHRASE | TRAIT_BOUND);
}

/* A structural type is not named after the types in it. */
static bool hides_names(ir_node *node)
{
    return node->kind == NODE_Type && node->child[0]->kind != NODE_DependentGenericType &&
           !node_has(node->child[0], TRAIT_NOMINAL | TRAIT_BOUND);
}

static void find_declaration(subject *s, ir_node *node)
{
    while (node != NULL && !has_own_name(node) && !is_plain_name(node)) {
        if (node->kind == NODE_Static)
            s->is_static = true;
        else if (node_has(node, TRAIT_ACCESSOR))
            s->accessor = node;
        else if (node->kind != NODE_Global)
            note_role(s, role_of_wrapper(node));
        else if (node_last(node, 0)->kind == NODE_Suffix)
            note_role(s, IR_SYMBOL_SUFFIXED);
        else if (node_has(node->child[0], TRAIT_ATTRIBUTE))
            note_role(s, role_of_wrapper(node->child[0]));
        node = hides_names(node) ? NULL : wrapped_by(node);
    }
    if (node == NULL || node_has(node, TRAIT_NOMINAL) ||
        (s->accessor == NULL && (node->kind == NODE_Variable || node->kind == NODE_Subscript)))
        note_role(s, IR_SYMBOL_DATA);
    s->declaration = node;
}

static subject subject_of(ir_demangler *d, const char *symbol)
{
    subject s = {.role = IR_SYMBOL_ORIGINAL};
    ir_node *root = ir_demangle_name(d, symbol, strlen(symbol), 0);

    if (ir_derivative_operator_of(symbol) != NULL)
        s.role = IR_SYMBOL_DERIVATIVE;
    if (root != NULL) {
        find_declaration(&s, root);
    } else if (d->status != IR_DEMANGLE_NO_MEMORY) {
        ir_demangler_reset(d);
        s.declaration = make_text(d, NODE_CName, symbol, strcspn(symbol, "."));
        if (strchr(symbol, '.') != NULL)
            note_role(&s, IR_SYMBOL_SUFFIXED);
    }
    return s;
}

static void put_wording(ir_demangler *d, const ir_node *node)
{
    if (node != NULL)
        put(d, node_wording(node, false));
}

/* Without the marks that tell local and private declarations apart. */
static void put_name(ir_demangler *d, const ir_node *node)
{
    if (node_has(node, TRAIT_NAMED))
        for (node = node->child[1]; node->count > 0;)
            node = node_last(node, 0);
    if (node->payload == HOLDS_TEXT)
        put_text(d, node);
    else
        put_wording(d, node);
}

static ir_node *enclosing(const ir_node *node)
{
    return node_bare(
        node_child(node, node->kind == NODE_Extension || node->kind == NODE_AnonymousContext));
}

static void put_module(ir_demangler *d, const ir_node *node)
{
    while (node != NULL && node->kind != NODE_Module)
        node = node_bare(node_child(node, node->kind == NODE_AnonymousContext));
    if (node != NULL)
        put_text(d, node);
}

/* Each name is followed by a dot. */
static void put_context(ir_demangler *d, const ir_node *node)
{
    if (node == NULL)
        return;
    put_context(d, enclosing(node));
    if (has_own_name(node)) {
        put_name(d, node);
        put_char(d, '.');
    }
}

/* The old scheme has no list of labels, and keeps them in the tuple of parameters. */
static const ir_node *label_of(const ir_node *declaration, const ir_node *function, size_t index)
{
    const ir_node *labels = ir_node_find(declaration, NODE_LabelList);
    const ir_node *parameters = node_parameters(function);

    if (labels != NULL)
        return node_is(node_child(labels, index), NODE_Identifier) ? labels->child[index] : NULL;
    if (parameters->kind != NODE_Tuple)
        return NULL;
    return ir_node_find(parameters->child[index], NODE_TupleElementName);
}

static void put_labels(ir_demangler *d, const ir_node *node)
{
    ir_node *function = ir_node_function_type(ir_node_find(node, NODE_Type));

    if (function == NULL || !node_has(node, TRAIT_CALLABLE))
        return;
    put_char(d, '(');
    for (size_t i = 0; i < node_parameter_count(function); i++) {
        const ir_node *label = label_of(node, function, i);

        if (label != NULL)
            put_text(d, label);
        else
            put_char(d, '_');
        put_char(d, ':');
    }
    put_char(d, ')');
}

/* "TypeAlias" becomes "typeAlias". */
static void put_kind(ir_demangler *d, const ir_node *node)
{
    const char *name = ir_node_descriptions[node->kind].name;

    if (!is_plain_name(node)) {
        put_char(d, (char)(name[0] - 'A' + 'a'));
        put(d, name + 1);
    }
}

enum { MODULE, CONTEXT, NAME, LABELS, ACCESSOR, KIND, PATH, PART_COUNT };

static void put_part(ir_demangler *d, const subject *s, int part)
{
    size_t before = d->output_length;

    switch (part) {
    case MODULE:
        put_module(d, s->declaration);
        break;
    case CONTEXT:
        put_context(d, enclosing(s->declaration));
        d->output_length -= d->output_length > before;
        break;
    case NAME:
        put_name(d, s->declaration);
        break;
    case LABELS:
        put_labels(d, s->declaration);
        break;
    case ACCESSOR:
        put_wording(d, s->accessor);
        break;
    case KIND:
        put_kind(d, s->declaration);
        break;
    default:
        put_module(d, s->declaration);
        put(d, d->output_length > before ? "." : "");
        put_context(d, enclosing(s->declaration));
        put_name(d, s->declaration);
        put_labels(d, s->declaration);
        put(d, s->accessor != NULL ? "." : "");
        put_wording(d, s->accessor);
    }
}

ir_symbol_parts *ir_symbol_read_parts(ir_demangler *d, const char *symbol)
{
    subject s = subject_of(d, symbol);
    size_t offsets[PART_COUNT];
    ir_symbol_parts *parts;
    char *text;

    for (int part = 0; part < PART_COUNT; part++) {
        offsets[part] = d->output_length;
        if (s.declaration != NULL)
            put_part(d, &s, part);
        put_char(d, '\0');
    }
    parts = ir_demangler_allocate_result(d, sizeof *parts + d->output_length);
    if (parts == NULL)
        return NULL;
    text = memcpy(parts + 1, d->output, d->output_length);
    *parts = (ir_symbol_parts){.role = s.role,
                               .is_static = s.is_static,
                               .module = text + offsets[MODULE],
                               .context = text + offsets[CONTEXT],
                               .name = text + offsets[NAME],
                               .labels = text + offsets[LABELS],
                               .accessor = text + offsets[ACCESSOR],
                               .kind = text + offsets[KIND],
                               .path = text + offsets[PATH]};
    return parts;
}

ir_symbol_parts *ir_symbol_parts_of(const char *symbol)
{
    ir_demangler *d = ir_demangler_new();
    ir_symbol_parts *parts = d != NULL ? ir_symbol_read_parts(d, symbol) : NULL;

    ir_demangler_free(d);
    return parts;
}

ir_symbol_role ir_symbol_role_of(const char *symbol)
{
    ir_demangler *d = ir_demangler_new();
    ir_symbol_role role = d != NULL ? subject_of(d, symbol).role : IR_SYMBOL_DATA;

    ir_demangler_free(d);
    return role;
}

/* Takes `end` off the end of `name`, if it is there. */
static bool strip(ir_word *name, const char *end)
{
    size_t length = strlen(end);

    if (name->length < length || memcmp(name->text + name->length - length, end, length) != 0)
        return false;
    name->length -= length;
    return true;
}

/* Whether `name` is the declaration's name after any whole number of its qualifiers. */
static bool is_qualified_name(const ir_symbol_parts *parts, ir_word name)
{
    size_t qualifiers = strlen(parts->path) - strlen(parts->name) - strlen(parts->labels) -
                        strlen(parts->accessor) - (parts->accessor[0] != '\0');
    const char *start;

    strip(&name, parts->labels);
    if (!strip(&name, parts->name) || name.length > qualifiers)
        return false;
    start = parts->path + qualifiers - name.length;
    return memcmp(start, name.text, name.length) == 0 && (start == parts->path || start[-1] == '.');
}

bool ir_symbol_matches(const char *symbol, const char *name)
{
    ir_word whole = {name, strlen(name)};
    ir_word rest = whole;
    ir_symbol_parts *parts;
    bool matches;

    if (strcmp(symbol, name) == 0)
        return true;
    parts = ir_symbol_parts_of(symbol);
    matches = parts != NULL && parts->name[0] != '\0' &&
              (is_qualified_name(parts, whole) ||
               (parts->accessor[0] != '\0' && strip(&rest, parts->accessor) && strip(&rest, ".") &&
                is_qualified_name(parts, rest)));
    free(parts);
    return matches;
}
