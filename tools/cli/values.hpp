// Reading what was typed after a flag. An error's message follows the flag's name.
#pragma once

#include <string>
#include <string_view>

#include "throng/types.hpp"

namespace throng::cli {

/// Both are decimal, whatever zeros lead them.
Result<double> read_number(std::string_view typed, double low, double high);
Result<double> read_whole_number(std::string_view typed, double low, double high);

/// Such as -9,0,-9,9,5,9.
Result<Bounds> read_box(std::string_view typed);

/// Each is empty if the value is right. A flag in its place means that it was forgotten.
std::string fault_of_text(const std::string& typed);
std::string fault_of_file_name(const std::string& typed);

}  // namespace throng::cli
