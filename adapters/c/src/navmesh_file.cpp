// A baked file's tiles.
#include "call.hpp"

using namespace throng;
using namespace throng::c;

struct throng_navmesh_file {
  std::shared_ptr<Backing> backing;
  NavMeshFile file;
  throng_allocator allocator;
  std::vector<throng_tile_def> tiles;
  // What the tiles point to, where the file's own arrays are not laid out as C's.
  std::vector<std::vector<throng_polygon_def>> polygons;
  std::vector<std::vector<throng_link_def>> links;
};

namespace {

template <class C, class T>
void point_at(std::span<const T> items, const C*& first, uint32_t& count) {
  first = reinterpret_cast<const C*>(items.data());
  assign(count, items.size());
}

template <Growing C, class T>
std::span<const C> keep_as_c(std::span<const T> items, std::vector<std::vector<C>>& kept) {
  std::vector<C>& converted = kept.emplace_back(items.size());
  std::ranges::transform(items, converted.begin(), to_c<C>);
  return converted;
}

void list_tiles(throng_navmesh_file& file) {
  for (const TileDef& tile : file.file.tiles()) {
    throng_tile_def& c = file.tiles.emplace_back();
    assign(c.key, tile.key);
    point_at(tile.vertices, c.vertices, c.vertex_count);
    point_at(tile.indices, c.indices, c.index_count);
    point_at(keep_as_c(tile.polygons, file.polygons), c.polygons, c.polygon_count);
    point_at(tile.detail_triangles, c.detail_triangles, c.detail_triangle_count);
    point_at(keep_as_c(tile.links, file.links), c.links, c.link_count);
  }
}

const throng_navmesh_file& opened(const throng_navmesh_file* file) {
  return need(file, "the file");
}

}  // namespace

throng_result throng_navmesh_file_read(const void* bytes, uint64_t byte_count,
                                       const throng_navmesh_file_options* options,
                                       throng_navmesh_file** file) {
  return create(file, [&] {
    auto own = from_c<Hooked<NavMeshFileOptions>>(options);
    const std::shared_ptr<Backing> backing = back(own);
    Result<NavMeshFile> read = NavMeshFile::read(bytes_of(bytes, byte_count), own);
    insist(read);
    throng_navmesh_file made{backing, std::move(*read), own.hooks.allocator};
    list_tiles(made);
    return new throng_navmesh_file(std::move(made));
  });
}

void throng_navmesh_file_destroy(throng_navmesh_file* file) { delete file; }

throng_result throng_navmesh_file_format(const throng_navmesh_file* file, char* format,
                                         uint32_t capacity, uint32_t* count) {
  return answer(Room(format, capacity, count), [&] { return opened(file).file.format() + '\0'; });
}

throng_result throng_navmesh_file_def(const throng_navmesh_file* file, throng_navmesh_def* def,
                                      uint32_t size) {
  return answer(Struct(def, size), [&] {
    return Hooked<NavMeshDef>{opened(file).file.def(), {file->allocator}};
  });
}

throng_result throng_navmesh_file_tiles(const throng_navmesh_file* file, throng_tile_def* tiles,
                                        uint32_t stride, uint32_t capacity, uint32_t* count) {
  return answer(List(tiles, stride, capacity, count),
                [&] { return std::span(opened(file).tiles); });
}

throng_result throng_navmesh_file_occluders(const throng_navmesh_file* file,
                                            const throng_vec3** corners, uint32_t* triangle_count) {
  return answer(Value(triangle_count), [&] {
    const auto triangles = opened(file).file.occluders();
    need(corners, "the place for the corners") =
        static_cast<const throng_vec3*>(static_cast<const void*>(triangles.data()));
    return triangles.size();
  });
}

throng_result throng_navmesh_convert(const void* bytes, uint64_t byte_count, void* converted,
                                     uint64_t capacity, uint64_t* count) {
  return answer(Room(converted, capacity, count),
                [&] { return convert_navmesh(bytes_of(bytes, byte_count)); });
}
