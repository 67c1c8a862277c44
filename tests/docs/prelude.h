/* What the manual's C samples take for granted. */
#include <stdio.h>
#include <throng/throng.h>

extern throng_navmesh* mesh;
extern throng_crowd* crowd;
extern throng_agent_id agent;
extern float dt;
