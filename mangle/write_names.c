/* Writing substitutions, identifiers and the names of declarations. */
#include "mangle/punycode.h"
#include "mangle/write.h"

struct ir_remangler_entry {
    ir_remangler_entry *next;
    ir_node *node;
    size_t number;
};

static ir_remangler_entry **bucket_of(ir_remangler *m, ir_node *node)
{
    return &m->substitutions[(ir_node_hash(node) >> 16) % REMANGLE_BUCKET_COUNT];
}

void ir_remangle_remember(ir_remangler *m, ir_node *node)
{
    ir_remangler_entry **bucket = bucket_of(m, node);
    ir_remangler_entry *entry = allocate(m->d, sizeof *entry);

    if (entry != NULL) {
        *entry = (ir_remangler_entry){*bucket, node, m->substitution_count++};
        *bucket = entry;
    }
}

/* Neighbours share their operator: AB AB is A2B, AB AC is AbC, and Si Si is S2i. */
static void write_reference(ir_remangler *m, char letter, const char *code)
{
    ir_demangler *d = m->d;
    bool is_adjacent = m->run.letter == letter && m->run.end == d->output_length && !has_failed(d);

    if (is_adjacent && strcmp(m->run.code, code) == 0 && m->run.count < REPEAT_LIMIT) {
        d->output_length = m->run.begin;
        ir_demangler_put_number(d, ++m->run.count);
    } else {
        if (is_adjacent && letter == 'A')
            d->output[d->output_length - 1] = (char)(m->run.code[0] - 'A' + 'a');
        else
            put_char(d, letter);
        m->run.begin = d->output_length;
        m->run.count = 1;
        m->run.letter = letter;
        memcpy(m->run.code, code, strlen(code) + 1);
    }
    put(d, code);
    m->run.end = d->output_length;
}

bool ir_remangle_find(ir_remangler *m, ir_node *node, size_t *number)
{
    const ir_remangler_entry *entry = *bucket_of(m, node);

    while (entry != NULL && (entry->node->hash != node->hash || !ir_node_equal(entry->node, node)))
        entry = entry->next;
    if (entry != NULL)
        *number = entry->number;
    return entry != NULL;
}

bool ir_remangle_known(ir_remangler *m, ir_node *node)
{
    size_t number;

    if (!ir_remangle_find(m, node, &number))
        return false;
    if (number < LETTER_COUNT) {
        write_reference(m, 'A', (char[]){(char)('A' + number), '\0'});
    } else {
        put_char(m->d, 'A');
        ir_remangle_index(m, number - LETTER_COUNT);
    }
    return true;
}

bool ir_remangle_standard(ir_remangler *m, const ir_node *node)
{
    const ir_term *term;

    if (!node_has(node, TRAIT_NOMINAL) || !node_text_is(node->child[0], "Swift"))
        return false;
    term = term_of_text(ir_terms_standard_type, node->child[1]);
    if (term == NULL || !ir_node_is_standard(node, term->value, term->word))
        return false;
    write_reference(m, 'S', term->code);
    return true;
}

void ir_remangle_counted_text(ir_remangler *m, const ir_node *node)
{
    ir_demangler_put_number(m->d, node->length);
    put_text(m->d, node);
}

static bool needs_punycode(const ir_node *name)
{
    for (size_t i = 0; i < name->length; i++)
        if (!is_symbol_character(name->text[i]))
            return true;
    return is_digit(name->text[0]);
}

static void write_punycode(ir_remangler *m, const ir_node *name)
{
    size_t begin = m->d->output_length;
    ir_node *code;

    ir_punycode_encode(m->d, name->text, name->length);
    code = ir_node_of_output(m->d, NODE_Identifier, begin);
    if (code == NULL)
        return;
    put(m->d, "00");
    ir_demangler_put_number(m->d, code->length);
    if (is_digit(code->text[0]) || code->text[0] == '_')
        put_char(m->d, '_');
    put_text(m->d, code);
}

/* Takes words off `rest` up to the first that is known, and returns its number, or WORD_LIMIT.
 * The new words on the way become known. */
static size_t find_known_word(ir_remangler *m, ir_word *rest, ir_word *word)
{
    while (ir_word_next(rest, word)) {
        for (size_t i = 0; i < m->word_count; i++)
            if (m->words[i].length == word->length &&
                memcmp(m->words[i].text, word->text, word->length) == 0)
                return i;
        if (m->word_count < WORD_LIMIT)
            m->words[m->word_count++] = *word;
    }
    return WORD_LIMIT;
}

static void write_literal(ir_remangler *m, const char *from, const char *to)
{
    if (from < to) {
        ir_demangler_put_number(m->d, (size_t)(to - from));
        ir_demangler_put_bytes(m->d, from, (size_t)(to - from));
    }
}

static void write_words(ir_remangler *m, const ir_node *name)
{
    const char *written = name->text;
    const char *end = name->text + name->length;
    ir_word rest = {name->text, name->length};
    ir_word word;
    size_t number = find_known_word(m, &rest, &word);

    if (number < WORD_LIMIT)
        put_char(m->d, '0');
    while (number < WORD_LIMIT) {
        size_t current = number;

        write_literal(m, written, word.text);
        written = word.text + word.length;
        number = find_known_word(m, &rest, &word);
        put_char(m->d, (char)((number < WORD_LIMIT ? 'a' : 'A') + current));
    }
    if (written == end)
        put_char(m->d, '0');
    write_literal(m, written, end);
}

void ir_remangle_identifier(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    (void)rule;
    if (node == NULL || node->length == 0) {
        malformed(m->d);
    } else if (!ir_remangle_known(m, node)) {
        if (needs_punycode(node))
            write_punycode(m, node);
        else
            write_words(m, node);
        ir_remangle_remember(m, node);
    }
}

void ir_remangle_c_name(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    (void)rule;
    put_text(m->d, node);
}

void ir_remangle_module(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    const ir_term *standard = term_of_text(ir_terms_standard_module, node);

    if (standard != NULL)
        put_term(m, standard);
    else
        ir_remangle_identifier(m, rule, node);
}

void ir_remangle_operator(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    size_t begin = m->d->output_length;

    for (size_t i = 0; i < node->length; i++) {
        char letter = ir_operator_letter(node->text[i]);

        ir_demangler_put_bytes(m->d, letter != '\0' ? &letter : &node->text[i], 1);
    }
    ir_remangle_identifier(m, rule, ir_node_of_output(m->d, NODE_Identifier, begin));
    put(m->d, rule->spelling);
}

void ir_remangle_decl_name(ir_remangler *m, const ir_grammar_rule *rule, ir_node *node)
{
    ir_node *discriminator = node->child[0];

    (void)rule;
    ir_remangle_node(m, node_child(node, 1));
    if (node->kind == NODE_PrivateDeclName) {
        ir_remangle_node(m, discriminator);
        put(m->d, node->count > 1 ? "LL" : "Ll");
        return;
    }
    put_char(m->d, 'L');
    if (node->kind == NODE_LocalDeclName)
        ir_remangle_index(m, discriminator->number);
    else
        put_text(m->d, discriminator);
}
