/* The table of node kinds, and questions about trees. */
#include "mangle/node.h"

/* The traits as kinds.def spells them. */
enum {
    NAME = TRAIT_NAME,
    CONTEXT = TRAIT_CONTEXT,
    DECLARATION = TRAIT_DECLARATION,
    NAMED = TRAIT_NAMED,
    TYPED = TRAIT_TYPED,
    CALLABLE = TRAIT_CALLABLE,
    PHRASE = TRAIT_PHRASE,
    ACCESSOR = TRAIT_ACCESSOR,
    BOUND = TRAIT_BOUND,
    SHARES_ARGUMENTS = TRAIT_SHARES_ARGUMENTS,
    MACRO_SITE = TRAIT_MACRO_SITE,
    SIMPLE = TRAIT_SIMPLE,
    EXISTENTIAL = TRAIT_EXISTENTIAL,
    FUNCTION_TYPE = TRAIT_FUNCTION_TYPE,
    THROWS = TRAIT_THROWS,
    ISOLATION = TRAIT_ISOLATION,
    SIL_VALUE = TRAIT_SIL_VALUE,
    REQUIREMENT = TRAIT_REQUIREMENT,
    CONFORMANCE = TRAIT_CONFORMANCE,
    DEPENDENT = TRAIT_DEPENDENT,
    ATTRIBUTE = TRAIT_ATTRIBUTE,
    SPECIALIZATION = TRAIT_SPECIALIZATION,
    AUTODIFF = TRAIT_AUTODIFF,
    FORWARDS = TRAIT_FORWARDS,
    THUNK = TRAIT_THUNK,
    C_CALL = TRAIT_C_CALL,

    MEMBER = DECLARATION | CONTEXT,
    NOMINAL_TYPE = MEMBER | NAMED | SIMPLE | TRAIT_NOMINAL,
    CLOSURE = MEMBER | PHRASE | CALLABLE | SHARES_ARGUMENTS,
    INITIAL_VALUE = MEMBER | PHRASE | SHARES_ARGUMENTS | TRAIT_INITIALIZES,
    EXPANSION = DECLARATION | PHRASE | MACRO_SITE
};

const ir_node_description ir_node_descriptions[NODE_KIND_COUNT] = {
#define KIND(name, traits, wording) {#name "\0" wording, traits, {sizeof #name, sizeof #name}},
#define KIND2(name, traits, wording, simplified) \
    {#name "\0" wording "\0" simplified, traits, {sizeof #name, sizeof #name + sizeof(wording)}},
#include "mangle/kinds.def"
};

ir_node *ir_node_find(const ir_node *node, ir_node_kind kind)
{
    for (size_t i = 0; i < node->count; i++)
        if (node->child[i]->kind == kind)
            return node->child[i];
    return NULL;
}

ir_node *ir_node_find_trait(const ir_node *node, uint32_t traits)
{
    for (size_t i = 0; i < node->count; i++)
        if (node_has(node->child[i], traits))
            return node->child[i];
    return NULL;
}

bool ir_node_is_standard(const ir_node *node, ir_node_kind kind, const char *name)
{
    return node->kind == kind && node->child[0]->kind == NODE_Module &&
           node->child[1]->kind == NODE_Identifier && node_text_is(node->child[1], name) &&
           node_text_is(node->child[0], "Swift");
}

ir_node *ir_node_function_type(ir_node *type)
{
    type = node_bare(type);
    while (node_is(type, NODE_DependentGenericType))
        type = node_bare(type->child[1]);
    return type != NULL && node_has(type, TRAIT_FUNCTION_TYPE) ? type : NULL;
}

ir_node_autodiff ir_node_autodiff_of(const ir_node *node)
{
    ir_node_autodiff parts = {0};
    size_t end = node->count;

    if (node->child[end - 1]->kind == NODE_DependentGenericSignature)
        parts.signature = node->child[--end];
    if (node->kind == NODE_AutoDiffSubsetParametersThunk)
        parts.to_parameters = node->child[--end];
    if (node->kind != NODE_AutoDiffSelfReorderingReabstractionThunk) {
        parts.results = node->child[--end];
        parts.parameters = node->child[--end];
    }
    parts.kind = node->child[--end];
    if (parts.signature == NULL && parts.to_parameters == NULL && end > 0 &&
        node->child[end - 1]->kind == NODE_DependentGenericSignature)
        parts.signature = node->child[--end];
    parts.subject_count = end;
    return parts;
}

static ir_node_kind comparable_kind(const ir_node *node)
{
    return node->kind == NODE_Module || node->kind == NODE_TupleElementName ? NODE_Identifier
                                                                            : node->kind;
}

bool ir_node_equal(const ir_node *a, const ir_node *b)
{
    if (a == b)
        return true;
    if (comparable_kind(a) != comparable_kind(b) || a->payload != b->payload ||
        a->count != b->count)
        return false;
    switch ((ir_node_payload)a->payload) {
    case HOLDS_TEXT:
        return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
    case HOLDS_NUMBER:
        return a->number == b->number;
    case HOLDS_OWNER:
        return a->owner == b->owner;
    case HOLDS_CHILDREN:
        break;
    }
    for (size_t i = 0; i < a->count; i++)
        if (!ir_node_equal(a->child[i], b->child[i]))
            return false;
    return true;
}

uint32_t ir_node_hash(ir_node *node)
{
    const uint32_t prime = 16777619;
    uint32_t hash = comparable_kind(node);

    if (node->hash != 0)
        return node->hash;
    if (node->payload == HOLDS_NUMBER)
        hash = (hash ^ (uint32_t)node->number) * prime;
    for (size_t i = 0; i < node->length; i++)
        hash = (hash ^ (unsigned char)node->text[i]) * prime;
    for (size_t i = 0; i < node->count; i++)
        hash = (hash ^ ir_node_hash(node->child[i])) * prime;
    node->hash = hash | 1;
    return node->hash;
}
