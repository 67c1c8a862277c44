// The numbers that a glTF accessor names, once its every offset has been checked.
#pragma once

#include <array>
#include <cstddef>

#include "level/gltf_model.hpp"

namespace throng::io {

/// It points into the model.
class GltfAccessor {
 public:
  /// Its elements must have 1, 3 or 4 `components`.
  static Result<GltfAccessor> open(const gltf::Model& model, int index, std::size_t components);

  std::size_t count() const { return count_; }
  bool holds_indices() const;
  /// Components that the type lacks are 0.
  std::array<double, 4> at(std::size_t element) const;

  /// Evenly spaced elements in a buffer.
  struct Run {
    double number(std::size_t element, std::size_t component) const;

    const char* bytes = nullptr;  ///< With none, all are zero.
    std::size_t stride = 0;
    int component_type = 0;
  };

 private:
  Status open_runs(const gltf::Model& model, const gltf::Accessor& accessor);
  Status open_sparse(const gltf::Model& model, const gltf::Accessor& accessor);

  std::size_t count_ = 0;
  std::size_t components_ = 0;
  bool normalised_ = false;
  Run values_;
  /// The elements that a sparse accessor replaces, in rising order, and their values.
  std::size_t sparse_count_ = 0;
  Run sparse_indices_;
  Run sparse_values_;
};

}  // namespace throng::io
