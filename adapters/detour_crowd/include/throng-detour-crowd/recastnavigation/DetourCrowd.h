// DetourCrowd's interface, with Throng beneath it. docs/migration.md lists what differs.
//
// This header and its companions need no more than C++98.
#pragma once

#include <stddef.h>

#include <stddef.h>
#include "DetourLocalBoundary.h"

#include <stddef.h>
#include "DetourNavMeshQuery.h"

#include <stddef.h>
#include "DetourObstacleAvoidance.h"

#include <stddef.h>
#include "DetourPathCorridor.h"

#include <stddef.h>
#include "DetourPathQueue.h"

#include <stddef.h>
#include "DetourProximityGrid.h"

#include "ThrongDetourAbi.h"

/// Lets a game that builds both ways tell which it has.
#define THRONG_DETOUR_CROWD 1

// Include <throng/crowd.hpp>, which needs C++20, to use these.
namespace throng {
class Crowd;
struct CrowdDef;
struct AgentTag;
template <class Tag>
struct Handle;
}  // namespace throng

static const int DT_CROWDAGENT_MAX_NEIGHBOURS = 6;
static const int DT_CROWDAGENT_MAX_CORNERS = 4;  ///< The arrays' size. One fewer are filled.
static const int DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS = 8;
static const int DT_CROWD_MAX_QUERY_FILTER_TYPE = 16;

struct dtCrowdNeighbour {
  int idx;     ///< For `dtCrowd::getAgent`.
  float dist;  ///< Between the centres, seen from above, and squared.
};

enum CrowdAgentState {
  DT_CROWDAGENT_STATE_INVALID,  ///< No floor is in reach.
  DT_CROWDAGENT_STATE_WALKING,  ///< On the floor, whether or not it moves.
  DT_CROWDAGENT_STATE_OFFMESH   ///< On an off-mesh link.
};

enum MoveRequestState {
  DT_CROWDAGENT_TARGET_NONE = 0,
  DT_CROWDAGENT_TARGET_FAILED,
  DT_CROWDAGENT_TARGET_VALID,       ///< It has its path. Arriving does not change this.
  DT_CROWDAGENT_TARGET_REQUESTING,  ///< From a request until the next update on the floor.
  DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE,
  DT_CROWDAGENT_TARGET_WAITING_FOR_PATH,
  DT_CROWDAGENT_TARGET_VELOCITY
};

/// The bits of `dtCrowdAgentParams::updateFlags`.
enum UpdateFlags {
  DT_CROWD_ANTICIPATE_TURNS = 1,
  DT_CROWD_OBSTACLE_AVOIDANCE = 2,
  DT_CROWD_SEPARATION = 4,
  DT_CROWD_OPTIMIZE_VIS = 8,
  DT_CROWD_OPTIMIZE_TOPO = 16
};

struct dtCrowdAgentParams {
  float radius;
  float height;
  float maxAcceleration;
  float maxSpeed;
  float collisionQueryRange;            ///< How far off it minds others. Usually 12 radii.
  float pathOptimizationRange;          ///< For shortcuts. Usually 30 radii.
  float separationWeight;               ///< With `DT_CROWD_SEPARATION`. Usually 2.
  unsigned char updateFlags;            ///< Of `UpdateFlags`.
  unsigned char obstacleAvoidanceType;  ///< Below `DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS`.
  unsigned char queryFilterType;        ///< Below `DT_CROWD_MAX_QUERY_FILTER_TYPE`.
  void* userData;
};

/// It keeps its address until the crowd is initialised again, and each update brings it up to date.
/// An update first takes over edits of `active`, `state`, `npos`, `vel`, `params` and the target.
struct dtCrowdAgent {
  bool active;
  unsigned char state;  ///< A `CrowdAgentState`.
  bool partial;         ///< Its path stops short of its target.
  dtPathCorridor corridor;
  dtLocalBoundary boundary;
  float topologyOptTime;                                ///< Always 0.
  dtCrowdNeighbour neis[DT_CROWDAGENT_MAX_NEIGHBOURS];  ///< Nearest first.
  int nneis;
  float desiredSpeed;

  float npos[3];  ///< Its position.
  float disp[3];  ///< Always 0.
  float dvel[3];  ///< The desired velocity, which it would take if alone.
  float nvel[3];  ///< The velocity that local avoidance chose.
  float vel[3];   ///< The actual velocity.

  dtCrowdAgentParams params;

  // Its next corners, up to the end of its path or the start of a link.
  float cornerVerts[DT_CROWDAGENT_MAX_CORNERS * 3];
  unsigned char cornerFlags[DT_CROWDAGENT_MAX_CORNERS];  ///< Of `dtStraightPathFlags`.
  dtPolyRef cornerPolys[DT_CROWDAGENT_MAX_CORNERS];      ///< What it enters at each.
  int ncorners;

  unsigned char targetState;  ///< A `MoveRequestState`.
  dtPolyRef targetRef;
  float targetPos[3];             ///< A velocity, with `DT_CROWDAGENT_TARGET_VELOCITY`.
  dtPathQueueRef targetPathqRef;  ///< Always `DT_PATHQ_INVALID`.
  bool targetReplan;              ///< It waits for a new path to a target that it had one to.
  float targetReplanTime;         ///< Seconds since it was last sent to its target.
};

/// The crowd does not use it. It is here for games that keep link animations of their own in it.
struct dtCrowdAgentAnimation {
  bool active;
  float initPos[3];
  float startPos[3];
  float endPos[3];
  dtPolyRef polyRef;
  float t;
  float tmax;
};

/// Set `idx` and `vod`, and `dtCrowd::update` fills in the rest for that agent.
struct dtCrowdAgentDebugInfo {
  int idx;
  float optStart[3];  ///< The line along which it would next cut a corner, or zeros.
  float optEnd[3];
  dtObstacleAvoidanceDebugData* vod;  ///< For the velocities that it weighs. May be null.
};

/// A call that is refused changes nothing, and `getLastError` says why.
class dtCrowd {
 public:
  THRONG_DT_ABI dtCrowd();
  ~dtCrowd();

  /// Converts `nav`, which must outlive the crowd's use, and follows its changes from then on.
  /// Calling it again drops every agent and resets the avoidance presets, but keeps the filters.
  THRONG_DT_ABI bool init(int maxAgents, float maxAgentRadius, dtNavMesh* nav);

  /// Returns the lowest free index, or -1.
  THRONG_DT_ABI int addAgent(const float* pos, const dtCrowdAgentParams* params);
  THRONG_DT_ABI void updateAgentParameters(int idx, const dtCrowdAgentParams* params);
  THRONG_DT_ABI void removeAgent(int idx);
  /// The number of indices, in use or not.
  THRONG_DT_ABI int getAgentCount() const;
  /// Null for an index out of range.
  THRONG_DT_ABI const dtCrowdAgent* getAgent(int idx);
  THRONG_DT_ABI dtCrowdAgent* getEditableAgent(int idx);
  /// Writes up to `maxAgents` pointers in the order of their indices, and returns how many.
  THRONG_DT_ABI int getActiveAgents(dtCrowdAgent** agents, int maxAgents);

  /// Sends the agent to the point of the polygon `ref` that is nearest `pos`.
  THRONG_DT_ABI bool requestMoveTarget(int idx, dtPolyRef ref, const float* pos);
  THRONG_DT_ABI bool requestMoveVelocity(int idx, const float* vel);
  THRONG_DT_ABI bool resetMoveTarget(int idx);

  /// Advances by `dt` seconds. `debug` may be null.
  THRONG_DT_ABI void update(float dt, dtCrowdAgentDebugInfo* debug);

  /// The getters return null for an index out of range. Edits in place count from the next update.
  THRONG_DT_ABI const dtQueryFilter* getFilter(int i) const;
  THRONG_DT_ABI dtQueryFilter* getEditableFilter(int i);
  THRONG_DT_ABI const dtObstacleAvoidanceParams* getObstacleAvoidanceParams(int idx) const;
  THRONG_DT_ABI void setObstacleAvoidanceParams(int idx, const dtObstacleAvoidanceParams* params);

  /// How far to look for floor around an agent, along each axis.
  THRONG_DT_ABI const float* getQueryHalfExtents() const { return m_halfExtents; }
  THRONG_DT_ABI const float* getQueryExtents() const { return m_halfExtents; }
  /// The velocities that all agents weigh where they now stand. Counting them is slow.
  THRONG_DT_ABI int getVelocitySampleCount() const;
  /// An item's id is the agent's place in the list of `getActiveAgents`.
  THRONG_DT_ABI const dtProximityGrid* getGrid() const;
  /// A working queue on the same mesh. The crowd's own searches do not go through it.
  THRONG_DT_ABI const dtPathQueue* getPathQueue() const { return &m_pathQueue; }
  THRONG_DT_ABI const dtNavMeshQuery* getNavMeshQuery() const;

  // The rest is Throng's own.

  /// As the usual `init`, with threads or other settings for the crowd beneath.
  THRONG_DT_ABI bool init(int maxAgents, float maxAgentRadius, dtNavMesh* nav,
                          const throng::CrowdDef* def);
  /// Shares the converted mesh of a crowd that has been initialised, which need not outlive this.
  THRONG_DT_ABI bool init(int maxAgents, float maxAgentRadius, const dtCrowd& sibling,
                          const throng::CrowdDef* def = 0);

  /// The crowd beneath, which `update` steps. Null until the dtNavMesh has had a tile.
  THRONG_DT_ABI throng::Crowd* getThrongCrowd();
  /// The agent's `throng::AgentId`, or one that names nothing. Its `user_data` starts as `idx`.
  THRONG_DT_ABI throng::Handle<throng::AgentTag> getThrongAgent(int idx) const;

  /// Saves the agents, the filters, the presets and the crowd beneath. Returns the size that this
  /// takes, and writes to `buffer` only if `capacity` is enough. 0 is a failure.
  THRONG_DT_ABI size_t save(void* buffer, size_t capacity);
  /// Needs the same mesh, and a `maxAgents` above every index in use. `userData` comes back as the
  /// number that it was.
  THRONG_DT_ABI bool restore(const void* bytes, size_t size);
  /// Why a call, an edit or a change of the mesh was last refused. Empty if none has been.
  THRONG_DT_ABI const char* getLastError() const { return m_error; }

 private:
  friend class throng::detour::Bridge;
  enum { ErrorCapacity = 256 };

  dtCrowd(const dtCrowd&);
  dtCrowd& operator=(const dtCrowd&);

  throng::detour::Bridge* m_bridge;
  dtQueryFilter m_filters[DT_CROWD_MAX_QUERY_FILTER_TYPE];
  dtObstacleAvoidanceParams m_presets[DT_CROWD_MAX_OBSTAVOIDANCE_PARAMS];
  dtPathQueue m_pathQueue;
  float m_halfExtents[3];
  char m_error[ErrorCapacity];
};

/// These two use `dtAlloc` and `dtFree`.
THRONG_DT_ABI dtCrowd* dtAllocCrowd();
void dtFreeCrowd(dtCrowd* ptr);
