// The steps that every function of the C API takes: check, convert, call the core, and answer.
#pragma once

#include "objects.hpp"
#include "outputs.hpp"

namespace throng::c {

inline throng_result deliver(const Status& status, NoOutput /*output*/) {
  return status ? throng_result{THRONG_OK} : fail(status.error());
}

template <class T, class Output>
throng_result deliver(Result<T> result, const Output& output) {
  return result ? output.write(std::move(*result)) : fail(result.error());
}

template <class T, class Output>
throng_result deliver(const T& value, const Output& output) {
  return output.write(value);
}

template <class Object>
auto& core_of(Object* object) {
  need(object, Object::name).backing->check_whole();
  return object->core();
}

/// Gives what `work()` returns to the output.
throng_result answer(const auto& output, const auto& work) {
  return guarded([&] {
    output.check();
    return deliver(work(), output);
  });
}

/// The same for `work(core)`. Only a change can break the object.
template <class Object, class Output, class Work>
throng_result run(Object* object, const Output& output, const Work& work) {
  const throng_result result = answer(output, [&] { return work(core_of(object)); });
  if constexpr (!std::is_const_v<Object>) {
    if (result == THRONG_OUT_OF_MEMORY && object != nullptr) object->backing->set_broken();
  }
  return result;
}

/// Calls a member that changes the object, with each argument converted to its parameter's type.
template <class Object, class Answer, class Core, class... Parameters>
throng_result call(Object* object, Answer (Core::*member)(Parameters...), const auto& output,
                   const auto&... arguments) {
  return run(object, output, [&](Core& core) {
    return (core.*member)(from_c<std::decay_t<Parameters>>(arguments)...);
  });
}

/// The same for a member that changes nothing.
template <class Object, class Answer, class Core, class... Parameters>
throng_result call(const Object* object, Answer (Core::*member)(Parameters...) const,
                   const auto& output, const auto&... arguments) {
  return run(object, output, [&](const Core& core) {
    return (core.*member)(from_c<std::decay_t<Parameters>>(arguments)...);
  });
}

/// Hands the host the object that `make()` returns, or null if that throws.
template <class Object, class Make>
throng_result create(Object** place, const Make& make) {
  return guarded([&]() -> throng_result {
    need(place, "the place for the new object") = nullptr;
    *place = make();
    return THRONG_OK;
  });
}

/// Ends the call with the error of a failed `Result` or `Status`.
void insist(const auto& result) {
  if (!result) throw Refusal{fail(result.error())};
}

}  // namespace throng::c
