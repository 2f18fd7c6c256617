/* Reading identifiers, substitutions and the names of declarations. */
#include "mangle/punycode.h"
#include "mangle/read.h"

/* Splits the identifiers read so far until there are `count` words or no more. */
static void split_words(ir_demangler *d, size_t count)
{
    while (d->word_count < count && d->unsplit_first < d->unsplit_end) {
        if (ir_word_next(&d->unsplit[d->unsplit_first], &d->words[d->word_count]))
            d->word_count++;
        else
            d->unsplit_first++;
    }
}

static inline void note_words(ir_demangler *d, ir_word text)
{
    if (d->unsplit_end == WORD_LIMIT) {
        split_words(d, WORD_LIMIT);
        d->unsplit_first = d->unsplit_end = 0;
    }
    d->unsplit[d->unsplit_end++] = text;
}

static inline ir_word take_bytes(ir_demangler *d, size_t length)
{
    ir_word bytes = {d->at, length};

    if (length == 0 || length > (size_t)(d->end - d->at)) {
        malformed(d);
        bytes.length = 0;
    }
    d->at += bytes.length;
    return bytes;
}

ir_node *ir_demangle_counted_text(ir_demangler *d, ir_node_kind kind)
{
    ir_word text = take_bytes(d, take_natural(d));

    return make_text(d, kind, text.text, text.length);
}

static inline ir_word take_literal(ir_demangler *d)
{
    ir_word literal = take_bytes(d, take_natural(d));

    note_words(d, literal);
    return literal;
}

static void put_word(ir_demangler *d, size_t number)
{
    split_words(d, number + 1);
    if (number < d->word_count)
        put_bytes(d, d->words[number].text, d->words[number].length);
    else
        malformed(d);
}

/* Literals and letters for words alternate. A capital is the last letter; `0` is no literal. */
static void put_words_and_literals(ir_demangler *d)
{
    bool has_more = true;

    while (has_more && !has_failed(d)) {
        ir_word literal;

        while (is_lower(peek(d)))
            put_word(d, (size_t)(take(d) - 'a'));
        if (is_upper(peek(d))) {
            put_word(d, (size_t)(take(d) - 'A'));
            has_more = false;
        }
        if (take_if(d, '0'))
            return;
        literal = take_literal(d);
        put_bytes(d, literal.text, literal.length);
    }
}

ir_node *ir_demangle_identifier(ir_demangler *d)
{
    ir_word text = take_literal(d);

    return remember(d, make_text(d, NODE_Identifier, text.text, text.length));
}

/* What follows `0`: Punycode, or words and literals. */
ir_node *ir_demangle_encoded_identifier(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t begin = d->output_length;
    ir_word text;

    (void)rule;
    if (take_if(d, '0')) {
        size_t length = peek(d) == '0' ? 0 : take_natural(d);

        take_if(d, '_');
        text = take_bytes(d, length);
        ir_punycode_decode(d, text.text, text.length);
    } else {
        put_words_and_literals(d);
    }
    if (d->output_length == begin)
        malformed(d);
    return remember(d, ir_node_of_output(d, NODE_Identifier, begin));
}

/* Pushes all but the last of `count` copies, and returns that. */
static ir_node *repeat(ir_demangler *d, ir_node *node, size_t count)
{
    if (count > REPEAT_LIMIT)
        return malformed(d);
    for (; count > 1; count--)
        push(d, &d->operands, node);
    return node;
}

static ir_node *substitution(ir_demangler *d, size_t number)
{
    return number < d->substitutions.count ? d->substitutions.items[number] : NULL;
}

ir_node *ir_demangle_substitutions(ir_demangler *d, const ir_grammar_rule *rule)
{
    (void)rule;
    while (!has_failed(d)) {
        bool has_number = is_digit(peek(d));
        size_t number = has_number ? take_natural(d) : 0;
        char c = take(d);

        if (c == '_')
            return substitution(d, LETTER_COUNT + number + has_number);
        if (is_upper(c))
            return repeat(d, substitution(d, (size_t)(c - 'A')), number);
        if (!is_lower(c))
            break;
        push(d, &d->operands, repeat(d, substitution(d, (size_t)(c - 'a')), number));
    }
    return NULL;
}

static ir_node *make_optional(ir_demangler *d, ir_node *wrapped)
{
    ir_node *arguments = make1(d, NODE_TypeList, wrapped);

    return make_type(d, make2(d, NODE_BoundGenericEnum, d->standard_types[0]['q'], arguments));
}

ir_node *ir_demangle_standard(ir_demangler *d, const ir_grammar_rule *rule)
{
    size_t count;
    bool is_long;
    unsigned char letter;

    (void)rule;
    if (take_if(d, 'g'))
        return remember(d, make_optional(d, pop_type(d)));
    if (peek(d) == 'o' || peek(d) == 'C') {
        d->at--;
        return make_term(d, take_term(d, ir_terms_standard_module));
    }
    count = is_digit(peek(d)) ? take_natural(d) : 1;
    is_long = take_if(d, 'c');
    letter = (unsigned char)take(d);
    return letter < GRAMMAR_ALPHABET ? repeat(d, d->standard_types[is_long][letter], count) : NULL;
}

ir_node *ir_demangle_swift_module(ir_demangler *d, const ir_grammar_rule *rule)
{
    (void)rule;
    return d->swift_module;
}

ir_node *ir_demangle_decl_name(ir_demangler *d, const ir_grammar_rule *rule)
{
    char c = peek(d);
    ir_node_kind kind = NODE_LocalDeclName;
    ir_node *discriminator;

    (void)rule;
    if (take_if(d, 'l'))
        return make1(d, NODE_PrivateDeclName, pop_kind(d, NODE_Identifier));
    if (take_if(d, 'L')) {
        kind = NODE_PrivateDeclName;
        discriminator = pop_kind(d, NODE_Identifier);
    } else if ((c >= 'a' && c <= 'j') || (c >= 'A' && c <= 'J')) {
        discriminator = make_text(d, NODE_Identifier, d->at++, 1);
        return make2(d, NODE_RelatedEntityDeclName, discriminator, pop_any(d));
    } else {
        discriminator = ir_demangle_field(d, FIELD_NUMBER);
    }
    return make2(d, kind, discriminator, pop_trait(d, TRAIT_NAME));
}

ir_node *ir_demangle_operator_name(ir_demangler *d, ir_node_kind kind, const ir_node *letters)
{
    size_t begin = d->output_length;

    if (letters == NULL)
        return malformed(d);
    for (size_t i = 0; i < letters->length; i++) {
        char c = letters->text[i];

        if ((unsigned char)c < GRAMMAR_ALPHABET)
            c = ir_operator_character(c);
        if (c == '\0')
            malformed(d);
        put_char(d, c);
    }
    return ir_node_of_output(d, kind, begin);
}

ir_node *ir_demangle_operator(ir_demangler *d, const ir_grammar_rule *rule)
{
    return ir_demangle_operator_name(d, rule->kind, pop_kind(d, NODE_Identifier));
}

ir_node *ir_demangle_suffix(ir_demangler *d, const ir_grammar_rule *rule)
{
    const char *dot = d->at - 1;

    d->at = d->end;
    return make_text(d, rule->kind, dot, (size_t)(d->end - dot));
}
