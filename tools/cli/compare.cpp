// throng compare
#include "commands.hpp"

namespace throng::cli {

Action declare_compare(Arguments& /*arguments*/) {
  return [] { return Status(Error{ErrorCode::invalid_argument, "compare is not written yet"}); };
}

}  // namespace throng::cli
