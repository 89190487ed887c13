// What must hold for each reader, whatever bytes it is given. A broken promise throws
// std::logic_error. libFuzzer drives these, and so does a test over corpus/.
#pragma once

#include <string>

/// `reader` is the name of a folder in corpus/. It needs a Sandbox.
void checkReader(const std::string& reader, const std::string& bytes);
