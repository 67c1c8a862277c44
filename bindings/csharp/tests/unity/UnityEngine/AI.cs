using StandIn;

namespace UnityEngine.AI
{
    public static class NavMesh
    {
        public const int AllAreas = -1;

        public static NavMeshTriangulation CalculateTriangulation() => Engine.Triangulation;

        public static float GetAreaCost(int areaIndex) => Engine.AreaCosts[areaIndex];

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
            new() { agentRadius = 0.5f, agentHeight = 2, agentClimb = 0.75f };
    }

    public struct NavMeshTriangulation
    {
        public Vector3[] vertices;
        public int[] indices;
        public int[] areas;
    }

    public struct NavMeshBuildSettings
    {
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentClimb { get; set; }
    }

    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public enum ObstacleAvoidanceType { NoObstacleAvoidance, HighQualityObstacleAvoidance = 4 }
}
