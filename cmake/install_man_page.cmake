# Run while installing: fills in the man page with what PROGRAM says of its commands.
execute_process(COMMAND ${PROGRAM} --man-page OUTPUT_VARIABLE COMMANDS COMMAND_ERROR_IS_FATAL ANY)
string(TIMESTAMP DATE "%Y-%m-%d" UTC)
configure_file(${TEMPLATE} ${PAGE} @ONLY)
execute_process(COMMAND gzip -9 --no-name --force ${PAGE} COMMAND_ERROR_IS_FATAL ANY)
