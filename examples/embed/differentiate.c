/* Reads a SIL file, verifies it, and prints it with the derivative of one function added.
 *
 *     cc differentiate.c $(pkg-config --cflags --libs libir) -o differentiate */
#include <libir/ir.h>
#include <stdio.h>
#include <stdlib.h>

/* Shows the diagnostics of the last call, and says whether it succeeded. */
static bool report(const ir_sil *sil)
{
    const ir_diagnostic *d;

    for (size_t i = 0; (d = ir_sil_diagnostic(sil, i)) != NULL; i++) {
        for (; d != NULL; d = ir_diagnostic_next_note(d)) {
            if (ir_diagnostic_file(d) != NULL)
                fprintf(stderr, "%s:%u:%u: ", ir_diagnostic_file(d), ir_diagnostic_line(d),
                        ir_diagnostic_column(d));
            fprintf(stderr, "%s: %s\n", ir_diagnostic_severity(d), ir_diagnostic_message(d));
        }
    }
    return ir_sil_error_count(sil) == 0;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fprintf(stderr, "usage: %s FILE FUNCTION\n", argv[0]);
        return 2;
    }
    ir_sil *sil = ir_sil_read_file(argv[1]);
    char *text = NULL;

    if (ir_sil_error_count(sil) == 0 && ir_sil_verify(sil))
        ir_sil_differentiate(sil, argv[2], IR_MODE_REVERSE, NULL, 0);
    if (report(sil))
        text = ir_sil_print(sil, NULL);
    int status = text != NULL && fputs(text, stdout) != EOF ? 0 : 1;

    free(text);
    ir_sil_free(sil);
    return status;
}
