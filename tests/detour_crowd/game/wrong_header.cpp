// A file of a game that has found Detour's own header. None of these calls may link to the drop-in.
#include <DetourCrowd.h>

void make_everything(void** made) {
  made[0] = new dtCrowd;
  made[1] = new dtPathCorridor;
  made[2] = new dtLocalBoundary;
  made[3] = new dtPathQueue;
  made[4] = new dtProximityGrid;
  made[5] = new dtObstacleAvoidanceQuery;
  made[6] = new dtObstacleAvoidanceDebugData;
  made[7] = dtAllocCrowd();
  made[8] = dtAllocProximityGrid();
  made[9] = dtAllocObstacleAvoidanceQuery();
  made[10] = dtAllocObstacleAvoidanceDebugData();
}

void call_everything(dtCrowd& crowd, dtCrowdAgent* agent) {
  crowd.init(1, 1, nullptr);
  crowd.setObstacleAvoidanceParams(0, crowd.getObstacleAvoidanceParams(0));
  crowd.addAgent(crowd.getAgent(0)->npos, &crowd.getEditableAgent(0)->params);
  crowd.updateAgentParameters(0, &agent->params);
  crowd.requestMoveTarget(0, 1, agent->npos);
  crowd.requestMoveVelocity(0, agent->vel);
  crowd.resetMoveTarget(0);
  crowd.getActiveAgents(&agent, crowd.getAgentCount());
  crowd.update(0, nullptr);
  crowd.removeAgent(0);
}
