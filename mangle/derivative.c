/* Building and splitting the names of automatic differentiation. */
#include "mangle/derivative.h"

#include "mangle/names.h"
#include "mangle/read.h"
#include "mangle/write.h"

#include <stdlib.h>

static const struct {
    const char *spelling;
    ir_node_kind kind;
} forms[] = {
    [IR_DERIVATIVE_FUNCTION] = {"TJ", NODE_AutoDiffFunction},
    [IR_DERIVATIVE_VTABLE_THUNK] = {"TJV", NODE_AutoDiffDerivativeVTableThunk},
    [IR_DERIVATIVE_SUBSET_THUNK] = {"TJS", NODE_AutoDiffSubsetParametersThunk},
    [IR_DERIVATIVE_REORDERING_THUNK] = {"TJO", NODE_AutoDiffSelfReorderingReabstractionThunk},
    [IR_DERIVATIVE_WITNESS] = {"WJ", NODE_DifferentiabilityWitness},
};

/* Building */

static void put_mask(ir_demangler *d, const char *mask, char terminator)
{
    if (mask != NULL) {
        put(d, mask);
        put_char(d, terminator);
    }
}

static void put_operator(ir_demangler *d, const ir_derivative_name *name)
{
    put(d, forms[name->form].spelling);
    put_char(d, name->kind);
    put_mask(d, name->parameters, 'p');
    put_mask(d, name->results, 'r');
    put_mask(d, name->to_parameters, 'P');
}

/* Writes the prefix too. The parts that follow a Swift symbol can refer back into it; any other
 * name is only text to them. */
static void push_original(ir_demangler *d, const char *original)
{
    size_t length = strlen(original);
    size_t prefix = ir_demangle_prefix_length(original, length);

    if (prefix > 0 && original[1] != 'T' && strchr(original, '.') == NULL) {
        ir_demangler_put_bytes(d, original, prefix);
        ir_demangle_piece(d, original + prefix, length - prefix);
    } else {
        push(d, &d->operands, make_text(d, NODE_CName, original, length));
    }
}

static void push_checked(ir_demangler *d, ir_node *node, ir_node_kind kind)
{
    push(d, &d->operands, node_is(node, kind) ? node : NULL);
}

static void write_from_parts(ir_demangler *d, const ir_derivative_name *name)
{
    size_t begin;
    ir_node *spelling;

    if (name->original != NULL)
        push_original(d, name->original);
    else
        put(d, "$s");
    if (name->type != NULL)
        push_checked(d, ir_demangle_spelled_type(d, name->type), NODE_Type);
    if (name->to_type != NULL)
        push_checked(d, ir_demangle_spelled_type(d, name->to_type), NODE_Type);
    if (name->signature != NULL)
        push_checked(d, ir_demangle_type(d, name->signature, strlen(name->signature)),
                     NODE_DependentGenericSignature);
    begin = d->output_length;
    put_operator(d, name);
    spelling = ir_node_of_output(d, NODE_CName, begin);
    if (spelling != NULL)
        ir_demangle_piece(d, spelling->text, spelling->length);
    ir_remangle_tree(d, ir_demangle_global(d));
}

char *ir_derivative_name_build(const ir_derivative_name *name)
{
    ir_demangler *d = ir_demangler_new();
    char *symbol;

    if (d == NULL)
        return NULL;
    if (name->original != NULL && name->type == NULL && name->signature == NULL) {
        put(d, name->original);
        put_operator(d, name);
    } else {
        write_from_parts(d, name);
    }
    symbol = ir_demangler_copy_output(d);
    ir_demangler_free(d);
    return symbol;
}

char *ir_symbol_of_derivative(const ir_symbol_derivative *derivative)
{
    return ir_derivative_name_build(&(ir_derivative_name){.kind = (char)derivative->kind,
                                                          .original = derivative->original,
                                                          .parameters = derivative->parameters,
                                                          .results = derivative->results});
}

char *ir_symbol_of_subset_thunk(const ir_symbol_derivative *from, const char *type,
                                const char *to_parameters)
{
    bool is_linear_map = from->kind == IR_SYMBOL_DIFFERENTIAL || from->kind == IR_SYMBOL_PULLBACK;

    return ir_derivative_name_build(
        &(ir_derivative_name){.form = IR_DERIVATIVE_SUBSET_THUNK,
                              .kind = (char)from->kind,
                              .original = is_linear_map ? NULL : from->original,
                              .type = type,
                              .parameters = from->parameters,
                              .results = from->results,
                              .to_parameters = to_parameters});
}

char *ir_symbol_of_reordering_thunk(ir_symbol_derivative_kind kind, const char *from_type,
                                    const char *to_type)
{
    return ir_derivative_name_build(&(ir_derivative_name){.form = IR_DERIVATIVE_REORDERING_THUNK,
                                                          .kind = (char)kind,
                                                          .type = from_type,
                                                          .to_type = to_type});
}

/* Splitting */

/* Steps back from `end` over a mask and its terminator. NULL if they are not there. */
static const char *mask_before(const char *symbol, const char *end, char terminator)
{
    const char *start = end;

    if (end == NULL || end == symbol || *--start != terminator)
        return NULL;
    while (start > symbol && (start[-1] == 'S' || start[-1] == 'U'))
        start--;
    return start + 1 < end ? start : NULL;
}

const char *ir_derivative_operator_of(const char *symbol)
{
    const char *masks = mask_before(symbol, mask_before(symbol, strchr(symbol, '\0'), 'r'), 'p');
    const size_t length = strlen("TJr");

    if (masks == NULL || (size_t)(masks - symbol) <= length ||
        strncmp(masks - length, "TJ", 2) != 0 ||
        ir_term_at(ir_terms_derivative_kind, masks - 1) == NULL)
        return NULL;
    return masks - length;
}

enum { ORIGINAL, TYPE, TO_TYPE, SIGNATURE, PARAMETERS, RESULTS, TO_PARAMETERS, PART_COUNT };

/* The parts as nodes. A mask, or a name that is not Swift's, is text. */
typedef struct {
    ir_derivative_form form;
    char kind;
    ir_node *parts[PART_COUNT];
} split_name;

/* An original with a suffix, or of the old scheme, hides the operator from the grammar, so only its
 * text can tell. */
static bool split_text(ir_demangler *d, const char *symbol, split_name *split)
{
    const char *spelling = ir_derivative_operator_of(symbol);
    const char *parameters;
    const char *results;

    if (spelling == NULL)
        return false;
    parameters = spelling + strlen("TJr");
    results = strchr(parameters, 'p') + 1;
    split->kind = parameters[-1];
    split->parts[ORIGINAL] = make_text(d, NODE_CName, symbol, (size_t)(spelling - symbol));
    split->parts[PARAMETERS] = make_text(d, NODE_CName, parameters, strspn(parameters, "SU"));
    split->parts[RESULTS] = make_text(d, NODE_CName, results, strspn(results, "SU"));
    return true;
}

/* The subject is in the order of the text, which is what the remangler does with a thunk's
 * children; a Global would have its attributes first. */
static ir_node *make_original(ir_demangler *d, const ir_node *node, size_t count)
{
    for (size_t i = 0; i < count; i++)
        push(d, &d->operands, node->child[i]);
    return count > 0 ? ir_demangle_global(d) : NULL;
}

static bool split_tree(ir_demangler *d, ir_node *node, split_name *split)
{
    ir_node_autodiff parts;
    size_t count;

    while (node != NULL && !node_has(node, TRAIT_AUTODIFF))
        node = ir_node_find_trait(node, TRAIT_AUTODIFF | TRAIT_THUNK | TRAIT_FORWARDS);
    if (node == NULL)
        return false;
    while (forms[split->form].kind != node->kind)
        split->form++;
    parts = ir_node_autodiff_of(node);
    count = parts.subject_count;
    if (split->form == IR_DERIVATIVE_REORDERING_THUNK)
        split->parts[TO_TYPE] = node->child[--count];
    if (count > 0 && (split->parts[TO_TYPE] != NULL || parts.to_parameters != NULL))
        split->parts[TYPE] = node->child[--count];
    split->kind = (char)parts.kind->number;
    split->parts[ORIGINAL] = make_original(d, node, count);
    split->parts[SIGNATURE] = parts.signature;
    split->parts[PARAMETERS] = parts.parameters;
    split->parts[RESULTS] = parts.results;
    split->parts[TO_PARAMETERS] = parts.to_parameters;
    return true;
}

static void put_part(ir_demangler *d, const char *symbol, ir_node *part)
{
    if (node_is(part, NODE_Global))
        ir_demangler_put_bytes(d, symbol, ir_demangle_prefix_length(symbol, strlen(symbol)));
    if (part != NULL && part->payload == HOLDS_TEXT)
        put_text(d, part);
    else
        ir_remangle_tree(d, part);
    put_char(d, '\0');
}

ir_derivative_name *ir_derivative_name_read(ir_demangler *d, const char *symbol)
{
    split_name split = {0};
    ir_node *root = ir_demangle_name(d, symbol, strlen(symbol), 0);
    bool is_hidden = strchr(symbol, '.') != NULL || ir_demangle_is_old(symbol, strlen(symbol));
    const char *strings[PART_COUNT];
    ir_derivative_name *name;
    const char *text;

    if (root == NULL && d->status != IR_DEMANGLE_NO_MEMORY)
        ir_demangler_reset(d);
    if (!(is_hidden && split_text(d, symbol, &split)) && !split_tree(d, root, &split) &&
        !(root == NULL && split_text(d, symbol, &split)))
        return NULL;
    for (int i = 0; i < PART_COUNT; i++)
        put_part(d, symbol, split.parts[i]);
    name = ir_demangler_allocate_result(d, sizeof *name + d->output_length);
    if (name == NULL)
        return NULL;
    text = memcpy(name + 1, d->output, d->output_length);
    for (int i = 0; i < PART_COUNT; i++, text = strchr(text, '\0') + 1)
        strings[i] = split.parts[i] != NULL ? text : NULL;
    *name = (ir_derivative_name){.form = split.form,
                                 .kind = split.kind,
                                 .original = strings[ORIGINAL],
                                 .type = strings[TYPE],
                                 .to_type = strings[TO_TYPE],
                                 .signature = strings[SIGNATURE],
                                 .parameters = strings[PARAMETERS],
                                 .results = strings[RESULTS],
                                 .to_parameters = strings[TO_PARAMETERS]};
    return name;
}

ir_derivative_name *ir_derivative_name_split(const char *symbol)
{
    ir_demangler *d = ir_demangler_new();
    ir_derivative_name *name = d != NULL ? ir_derivative_name_read(d, symbol) : NULL;

    ir_demangler_free(d);
    return name;
}

/* The narrower struct takes the place of the wider one, in front of the same strings. */
ir_symbol_derivative *ir_symbol_derivative_of(const char *symbol)
{
    ir_derivative_name *name =
        ir_derivative_operator_of(symbol) != NULL ? ir_derivative_name_split(symbol) : NULL;
    ir_symbol_derivative derivative;

    _Static_assert(sizeof derivative <= sizeof *name, "it must fit");
    if (name == NULL || name->original == NULL) {
        free(name);
        return NULL;
    }
    derivative = (ir_symbol_derivative){name->original, (ir_symbol_derivative_kind)name->kind,
                                        name->parameters, name->results};
    return memcpy(name, &derivative, sizeof derivative);
}

/* Counting */

/* SIL passes and returns each element of a tuple by itself. */
static size_t count_lowered(ir_node *type)
{
    size_t count = 0;

    type = node_bare(type);
    if (type->kind == NODE_Owned || type->kind == NODE_Shared || type->kind == NODE_NoDerivative)
        return count_lowered(type->child[0]);
    if (type->kind != NODE_Tuple)
        return 1;
    for (size_t i = 0; i < type->count; i++)
        count += type->child[i]->child[0]->kind == NODE_VariadicMarker
                     ? 1
                     : count_lowered(node_last(type->child[i], 0));
    return count;
}

static size_t count_inout(const ir_node *function)
{
    ir_node *parameters = node_parameters(function);
    size_t count = parameters->kind == NODE_InOut;

    for (size_t i = 0; parameters->kind == NODE_Tuple && i < parameters->count; i++)
        count += node_bare(node_last(parameters->child[i], 0))->kind == NODE_InOut;
    return count;
}

/* A local function also takes what it captures, which its symbol does not show. */
static ir_derivative_counts count_declaration(ir_node *node)
{
    ir_node *declared = node_has(node, TRAIT_ACCESSOR) ? node->child[0] : node;
    ir_derivative_counts counts = {0};
    ir_node *result = ir_node_find(declared, NODE_Type);
    ir_node *function = node_has(declared, TRAIT_CALLABLE) ? ir_node_function_type(result) : NULL;
    bool has_self;

    if (result == NULL || !node_has(declared, TRAIT_DECLARATION) || node_has(node, TRAIT_PHRASE))
        return counts;
    has_self = declared->child[0]->kind != NODE_Module;
    if (has_self && declared->child[0]->kind != NODE_Extension &&
        !node_has(declared->child[0], TRAIT_NOMINAL))
        return counts;
    if (function != NULL) {
        counts.parameters = count_lowered(node_parameters(function));
        counts.results = count_inout(function);
        result = node_last(function, 0)->child[0];
    }
    counts.parameters += has_self;
    if (node->kind == NODE_Setter)
        counts.parameters += count_lowered(result);
    else
        counts.results += count_lowered(result);
    if (counts.results == 0 && has_self)
        counts.results = 1; /* it can only be differentiable by mutating self */
    return counts;
}

/* An old name does not tell a method that is curried over self from one that returns a function,
 * and so counts as a C name. */
ir_derivative_counts ir_derivative_counts_of(const char *original)
{
    ir_demangler *d = ir_demangler_new();
    ir_node *root = d != NULL ? ir_demangle_symbol(d, original, strlen(original)) : NULL;
    ir_derivative_counts counts = {0};

    if (ir_demangle_is_old(original, strlen(original)) ||
        (d != NULL && d->status == IR_DEMANGLE_NOT_SWIFT)) {
        counts.results = 1; /* as any C function has */
    } else if (root != NULL &&
               root->count == 1 + (size_t)(root->child[0]->kind == NODE_ObjCAttribute)) {
        ir_node *node = node_last(root, 0);

        counts = count_declaration(node->kind == NODE_Static ? node->child[0] : node);
    }
    ir_demangler_free(d);
    return counts;
}
