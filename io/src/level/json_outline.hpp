// A quick look at the outside of a JSON object, without parsing it.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace throng::io {

struct JsonOutline {
  std::vector<std::string_view> keys;  ///< Of the outermost object. They point into the text.
  std::size_t depth = 0;               ///< Of the deepest nesting.
};

/// Text that is cut short gives what it has. The look ends at a comment.
JsonOutline outline_json(std::string_view text);

}  // namespace throng::io
