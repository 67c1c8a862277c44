// The subcommands.
#pragma once

#include "arguments.hpp"

namespace throng::cli {

Action declare_run(Arguments& arguments);
Action declare_compare(Arguments& arguments);
Action declare_bake(Arguments& arguments);
Action declare_info(Arguments& arguments);

}  // namespace throng::cli
