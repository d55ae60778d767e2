# Writes frameloop.1. Its commands and options are those of `frameloop --help`, so the two cannot disagree.
execute_process(COMMAND ${FRAMELOOP} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "-" "\\-" help "${help}")
string(REPLACE "'" "\\(aq" help "${help}")

string(REGEX REPLACE ".*\nUsage:(.*)\n\nOptions:.*" "\\1" COMMANDS "${help}")
string(REGEX REPLACE "\n  (frameloop [a-z]+) +([^ ]+) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n" COMMANDS "${COMMANDS}")
string(REGEX REPLACE ".*\nOptions:(.*)\n" "\\1" OPTIONS "${help}")
string(REGEX REPLACE "\n  ([^ ]+)( [^ ]+|)  +" "\n.TP\n\\\\fB\\1\\\\fI\\2\\\\fR\n" OPTIONS "${OPTIONS}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/frameloop.1.in frameloop.1 @ONLY)
