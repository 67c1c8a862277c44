// What the calls into throng::io share.
#pragma once

#include <string>
#include <vector>

#include "call.hpp"
#include "calls.hpp"
#include "throng/io/floor.hpp"

namespace throng::python {

/// `run` for work on the C++ API, which fails by `c::insist`.
void run_cpp(const Handle* handle, Access access, const auto& work) {
  run(handle, access, [&] {
    return c::guarded([&] {
      work();
      return throng_result{THRONG_OK};
    });
  });
}

template <class T>
T insisted(Result<T> result) {
  c::insist(result);
  return std::move(*result);
}

inline std::string string_of(nb::handle bytes, const char* name) {
  Arguments arguments;
  const std::span<const std::byte> all = arguments.bytes(bytes, name);
  return {reinterpret_cast<const char*>(all.data()), all.size()};
}

inline nb::object bytes_to_python(const auto& bytes) {
  return nb::bytes(bytes.data(), bytes.size());
}

Handle adopt_mesh(const NavMesh& mesh);

/// Does work that may bake a level: without the GIL, on its own threads, and until Ctrl-C. The
/// bake's warnings become Python's.
void run_bake(nb::handle settings, nb::handle threads,
              const std::function<void(const io::FloorOptions&)>& work);

}  // namespace throng::python
