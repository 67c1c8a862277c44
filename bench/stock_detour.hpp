// The name under which the tests of files know stock Detour's loader.
#pragma once

#include "../tools/stock/mesh_file.hpp"

namespace throng::bench {
using stock::load_in_detour;
}
