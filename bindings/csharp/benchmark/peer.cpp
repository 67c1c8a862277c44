// The C++ side of the benchmark. It runs in C#'s process, so that the two can take turns at every
// tick, and so meet the same noise.
#include <ctime>
#include <memory>
#include <vector>

#include "throng/navmesh_triangles.hpp"
#include "throng/throng.hpp"

namespace {

struct Peer {
  throng::Crowd crowd;
  std::vector<throng::Vec3> positions;
};

}  // namespace

extern "C" {

void* peer_create(const throng::Vec3* vertices, std::uint32_t vertex_count,
                  const std::uint32_t* indices, std::uint32_t index_count,
                  const std::byte* snapshot, std::uint32_t byte_count) {
  const throng::TriangleFloor floor{{vertices, vertex_count}, {indices, index_count}, {}, {}};
  auto* peer = new Peer{throng::Crowd(throng::navmesh_from_triangles(floor).value()), {}};
  peer->crowd.restore({snapshot, byte_count}).value();
  peer->positions.resize(peer->crowd.agent_count());
  return peer;
}

void peer_tick(void* context, float dt) {
  Peer& peer = *static_cast<Peer*>(context);
  throng::AgentArrays arrays;
  arrays.positions = peer.positions;
  peer.crowd.step(dt);
  peer.crowd.read_all(arrays).value();
}

// Returns the state hash.
std::uint64_t peer_finish(void* context) {
  const std::unique_ptr<Peer> peer(static_cast<Peer*>(context));
  return peer->crowd.state_hash();
}

// Of the whole process, so the garbage collector's threads would count too.
double cpu_milliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

}  // extern "C"
