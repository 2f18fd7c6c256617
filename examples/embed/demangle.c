/* Demangles each argument.
 *
 *     cc demangle.c $(pkg-config --cflags --libs libir) -o demangle */
#include <libir/demangle.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        size_t size = ir_demangle(argv[i], 0, NULL, 0) + 1;
        char *text = malloc(size);

        if (text == NULL)
            return 2;
        ir_demangle(argv[i], 0, text, size);
        puts(text);
        free(text);
    }
    return 0;
}
