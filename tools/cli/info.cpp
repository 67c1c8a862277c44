// throng info
#include "commands.hpp"

namespace throng::cli {

Action declare_info(Arguments& /*arguments*/) {
  return [] { return Status(Error{ErrorCode::invalid_argument, "info is not written yet"}); };
}

}  // namespace throng::cli
