/* The remangler's core: follows the regular rules of the grammar, and hands the other kinds on. */
#include "mangle/write.h"

void ir_remangle_index(ir_remangler *m, uint64_t index)
{
    if (index > 0)
        ir_demangler_put_number(m->d, index - 1);
    put_char(m->d, '_');
}

void ir_remangle_range(ir_remangler *m, const ir_node *node, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        ir_remangle_node(m, node->child[i]);
}

void ir_remangle_children(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_remangle_range(m, node, 0, node->count);
    put(m->d, rule->spelling);
}

void ir_remangle_list(ir_remangler *m, const ir_node *list,
                      void (*write)(ir_remangler *, ir_node *))
{
    if (list->count == 0)
        put_char(m->d, 'y');
    for (size_t i = 0; i < list->count; i++) {
        write(m, list->child[i]);
        if (i == 0)
            put_char(m->d, '_');
    }
}

static void write_field(ir_remangler *m, ir_grammar_field field, ir_node *node)
{
    switch (field) {
    case FIELD_PROTOCOL:
        ir_remangle_protocol(m, node);
        break;
    case FIELD_PROTOCOL_LIST:
        ir_remangle_list(m, node->child[0], ir_remangle_protocol);
        break;
    case FIELD_ASSOCIATED_PATH:
        if (node->kind == NODE_AssocTypePath) {
            ir_remangle_list(m, node, ir_remangle_node);
        } else { /* the one name that the old scheme has here */
            ir_remangle_node(m, node);
            put(m->d, m->is_loose ? "" : "_");
        }
        break;
    case FIELD_TYPE_LIST:
    case FIELD_REQUIREMENTS:
    case FIELD_CONFORMANCE_LIST:
        ir_remangle_list(m, node, ir_remangle_node);
        break;
    case FIELD_NUMBER:
    case FIELD_INDEX:
    case FIELD_PACK_LEVEL:
        ir_remangle_index(m, node->number);
        break;
    case FIELD_CONFORMANCE_INDEX:
        ir_remangle_index(m, node->kind == NODE_Index ? node->number + 2 : 1);
        break;
    case FIELD_REPRESENTATION:
        put_term(m, term_of_text(ir_terms_metatype_representation, node));
        break;
    case FIELD_DIRECTNESS:
        put_term(m, ir_term_of_value(ir_terms_directness, node->number));
        break;
    case FIELD_VALUE_WITNESS:
        put_term(m, ir_term_of_value(ir_terms_value_witness, node->number));
        break;
    default:
        ir_remangle_node(m, node);
    }
}

/* A rule has at most one optional field, so the number of children says whether it is there. */
static void write_fields(ir_remangler *m, const ir_grammar_rule *rule, const ir_node *node)
{
    ir_node *values[RULE_FIELD_LIMIT] = {0};
    size_t field = 0;

    for (size_t i = 0, next = 0; i < rule->field_count; i++) {
        size_t place = rule_field_of_child(rule, i);

        if (node->count == rule->field_count || !field_is_optional(rule->fields[place]))
            values[place] = node->child[next++];
    }
    for (; field < rule->field_count && !field_trails(rule->fields[field]); field++)
        if (values[field] != NULL)
            write_field(m, rule->fields[field], values[field]);
    put(m->d, rule->spelling);
    for (; field < rule->field_count; field++)
        if (values[field] != NULL)
            write_field(m, rule->fields[field], values[field]);
}

static void write_by_rule(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    if (rule->write != NULL) {
        rule->write(m, rule, node);
    } else if (rule->yield != YIELDS_SHARED_TYPE) {
        write_fields(m, node->count > rule->field_count ? rule + 1 : rule, node);
    } else if (!ir_remangle_known(m, node)) {
        write_fields(m, rule, node);
        ir_remangle_remember(m, node);
    }
}

void ir_remangle_node(ir_remangler *m, ir_node *node)
{
    node = node_bare(node);
    if (node == NULL || has_failed(m->d))
        return;
    if (node->kind == NODE_UncurriedFunctionType && m->is_loose)
        write_by_rule(m, rule_of_kind(&m->d->grammar, NODE_FunctionType), node);
    else if (node_has(node, TRAIT_NOMINAL | TRAIT_BOUND))
        ir_remangle_nominal(m, node);
    else if (node_has(node, TRAIT_ACCESSOR))
        ir_remangle_accessor(m, node);
    else if (node_has(node, TRAIT_REQUIREMENT))
        ir_remangle_requirement(m, node);
    else if (m->d->grammar.of_kind[node->kind] != 0)
        write_by_rule(m, rule_of_kind(&m->d->grammar, node->kind), node);
    else
        malformed(m->d);
}

/* The attributes lead in the tree, outermost first, and trail in the name. */
static void write_attributed(ir_remangler *m, const ir_node *node, size_t end)
{
    size_t attributes = 0;

    while (attributes < end && node_has(node->child[attributes], TRAIT_ATTRIBUTE))
        attributes++;
    ir_remangle_range(m, node, attributes, end);
    while (attributes-- > 0)
        ir_remangle_node(m, node->child[attributes]);
}

void ir_remangle_global(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *suffix = ir_node_find(node, NODE_Suffix);

    (void)rule;
    write_attributed(m, node, node->count - (suffix != NULL));
    ir_remangle_node(m, suffix);
}

void ir_remangle_forwarder(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    write_attributed(m, node, node->count);
    put(m->d, rule->spelling);
}

/* That of a runtime name need not start with a dot, and then has no current spelling. */
void ir_remangle_suffix(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    if (node->text[0] != rule->spelling[0] && !m->is_loose)
        malformed(m->d);
    put_text(m->d, node);
}

void ir_remangle_tree(ir_demangler *d, ir_node *root)
{
    ir_remangler m = {.d = d};

    ir_remangle_node(&m, root);
}

void ir_remangle_tree_loosely(ir_demangler *d, ir_node *root)
{
    ir_remangler m = {.d = d, .is_loose = true};

    ir_remangle_node(&m, root);
}
