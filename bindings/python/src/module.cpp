// The module `throng._native`, which only the package's Python code calls.
#include "calls.hpp"

namespace throng::python {
namespace {

/// A new record that shares nothing with the arguments.
nb::object make_record(nb::handle type_name, nb::handle given, nb::handle keywords,
                       nb::handle name) {
  const Type& type = type_named(Arguments::text(type_name, "the type"));
  Arguments arguments(keywords);
  const void* const record = arguments.record(type, given, Arguments::text(name, "the name"));
  arguments.check_keywords();
  return to_python(type, record);
}

/// The same for a list of records, tuples or numbers.
nb::object make_list(nb::handle type_name, nb::handle given, nb::handle name) {
  const Type& type = type_named(Arguments::text(type_name, "the type"));
  Arguments arguments;
  const Items items = arguments.items(type, given, Arguments::text(name, "the name"));
  return list_to_python(type, items.first, items.count);
}

nb::object defaults(nb::handle type_name) {
  const Type& type = type_named(Arguments::text(type_name, "the type"));
  Arguments arguments;
  const void* const record = arguments.record(type, nb::none(), "");
  nb::dict values;
  for (const Member& member : type.members) values[member.name] = member_to_python(member, record);
  return values;
}

}  // namespace
}  // namespace throng::python

NB_MODULE(_native, module) {
  using namespace throng::python;
  // What daemon threads hold at exit is no leak.
  nb::set_leak_warnings(false);
  nb::module_::import_("throng._arrays");
  const nb::class_<Handle> handle(module, "Handle");
  define(module, "make_record", make_record);
  define(module, "make_list", make_list);
  define(module, "defaults", defaults);
  define_generated(module);
  define_irregular(module);
  define_levels(module);
  define_scenes(module);
}
