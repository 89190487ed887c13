# Writes the file INPUT to OUTPUT as C++: a string that FUNCTION returns.
file(READ "${INPUT}" hex HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
file(WRITE "${OUTPUT}" "#include \"player/support/embedded_data.hpp\"
std::string_view connect4::embedded::${FUNCTION}() { return {\"${bytes}\", ${size}}; }
")
