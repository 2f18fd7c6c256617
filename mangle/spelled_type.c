/* Reading a SIL function type from the words that irdemangle prints for it, so that the name of a
 * thunk can be built without knowing the letters. It translates the words to those letters and
 * leaves the rest to the reader. */
#include "mangle/derivative.h"
#include "mangle/read.h"

typedef struct {
    ir_demangler *d;
    const char *at;
    unsigned depth;
} spelling;

static const char blanks[] = " \t\n";

static const ir_term escaping[] = {{"e", "@escaping", 0}, END_OF_TERMS};
static const ir_term isolation[] = {{"A", "@isolated(any)", 0}, END_OF_TERMS};
static const ir_term no_derivative[] = {{"w", "@noDerivative", 0}, END_OF_TERMS};
static const ir_term roles[] = {{"Y", "@yields", 0}, {"z", "@error", 0}, END_OF_TERMS};

/* The attributes of a function type, in the order of their letters. */
static const struct {
    const ir_term *table;
    const char *before;
    const char *after;
} attributes[] = {
    {escaping, "", ""},
    {isolation, "", ""},
    {ir_terms_differentiability, "", ""},
    {ir_terms_callee, "", ""},
    {ir_terms_representation, "@convention(", ")"},
    {ir_terms_coroutine, "@", ""},
    {ir_terms_function_attribute, "", ""},
    {ir_terms_function_attribute, "", ""},
};

static ir_node *read_type(spelling *s);

static bool take_text(const char **at, const char *text)
{
    bool is_next = strncmp(*at, text, strlen(text)) == 0;

    *at += is_next ? strlen(text) : 0;
    return is_next;
}

static bool take_mark(spelling *s, const char *mark)
{
    s->at += strspn(s->at, blanks);
    return take_text(&s->at, mark);
}

/* If one of the table's words is next, followed by a space, writes its code. */
static const ir_term *translate(spelling *s, const ir_term *table, const char *before,
                                const char *after)
{
    s->at += strspn(s->at, blanks);
    for (; table->word != NULL; table++) {
        const char *at = s->at;

        if (take_text(&at, before) && take_text(&at, table->word) && take_text(&at, after) &&
            strspn(at, blanks) > 0) {
            s->at = at;
            put(s->d, table->code);
            return table;
        }
    }
    return NULL;
}

static void read_value(spelling *s, bool is_result)
{
    const ir_term *role = is_result ? translate(s, roles, "", "") : NULL;
    bool is_passed = !is_result || (role != NULL && role->code[0] == 'Y');

    if (translate(s, is_passed ? ir_terms_parameter_convention : ir_terms_result_convention, "",
                  "") == NULL)
        malformed(s->d);
    translate(s, no_derivative, "", "");
    while (translate(s, ir_terms_parameter_flag, "", "") != NULL)
        continue;
    push(s->d, &s->d->operands, read_type(s));
}

static void read_values(spelling *s, bool is_result)
{
    if (!take_mark(s, "("))
        malformed(s->d);
    if (take_mark(s, ")"))
        return;
    do
        read_value(s, is_result);
    while (!has_failed(s->d) && take_mark(s, ","));
    if (!take_mark(s, ")"))
        malformed(s->d);
}

static ir_node *read_function(spelling *s)
{
    ir_demangler *d = s->d;
    size_t begin = d->output_length;
    ir_node *letters;

    put_char(d, 'I');
    for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
        translate(s, attributes[i].table, attributes[i].before, attributes[i].after);
    read_values(s, false);
    if (!take_mark(s, "->"))
        malformed(d);
    read_values(s, true);
    put_char(d, '_');
    letters = ir_node_of_output(d, NODE_CName, begin);
    if (letters != NULL)
        ir_demangle_piece(d, letters->text, letters->length);
    return has_failed(d) ? NULL : pop_type(d);
}

static ir_node *read_type(spelling *s)
{
    const char *word;
    const ir_term *standard;
    ir_node *type;

    s->at += strspn(s->at, blanks);
    if (*s->at == '@') {
        if (++s->depth > DEMANGLE_DEPTH_LIMIT)
            return ir_demangler_fail(s->d, IR_DEMANGLE_TOO_LARGE);
        type = read_function(s);
        s->depth--;
        return type;
    }
    take_text(&s->at, "Swift.");
    word = s->at;
    s->at += strcspn(word, " \t\n,)");
    standard = ir_term_of_word(ir_terms_standard_type, word, (size_t)(s->at - word));
    if (standard != NULL)
        return ir_demangle_type(s->d, (char[]){'S', standard->code[0], standard->code[1]},
                                1 + strlen(standard->code));
    return ir_demangle_type(s->d, word, (size_t)(s->at - word));
}

ir_node *ir_demangle_spelled_type(ir_demangler *d, const char *text)
{
    spelling s = {d, text, 0};
    ir_node *type = read_type(&s);

    return s.at[strspn(s.at, blanks)] == '\0' ? type : malformed(d);
}
