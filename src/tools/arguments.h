/* Reading a tool's command line. */
#ifndef IR_TOOLS_ARGUMENTS_H
#define IR_TOOLS_ARGUMENTS_H

#include "tools/tool.h"

/* Fills in the tool's option values and operands, or exits with a usage error. */
void tool_parse_arguments(tool *t, int argc, char **argv);

#endif
