#nullable enable
using System;
using UnityEngine;
using UnityEngine.AI;

namespace Throng
{
    // NavMeshAgent's settings, with its names and defaults, and how they become an AgentDef.
    public sealed partial class ThrongAgent
    {
        private const int UsualPriority = 50;

        [SerializeField] private float m_BaseOffset;

        [Header("Steering")]
        [SerializeField, Min(0)] private float m_Speed = 3.5f;
        [SerializeField, Min(0)] private float m_AngularSpeed = 120;
        [SerializeField, Min(0.01f)] private float m_Acceleration = 8;
        [SerializeField, Min(0)] private float m_StoppingDistance;

        [Header("Obstacle Avoidance")]
        [SerializeField, Min(0.01f)] private float m_Radius = 0.5f;
        [SerializeField, Min(0.01f)] private float m_Height = 2;
        [SerializeField]
        private ObstacleAvoidanceType m_ObstacleAvoidanceType =
            ObstacleAvoidanceType.HighQualityObstacleAvoidance;
        [SerializeField, Range(0, 99)] private int m_AvoidancePriority = UsualPriority;

        [Header("Path Finding")]
        [SerializeField] private bool m_AutoTraverseOffMeshLink = true;
        [SerializeField] private int m_AreaMask = NavMesh.AllAreas;

        // Null means the costs in Unity's navigation settings. Unity would save that as empty.
        [NonSerialized] private float[]? areaCosts;

        public float speed { get => m_Speed; set => Set(ref m_Speed, value); }

        public float acceleration { get => m_Acceleration; set => Set(ref m_Acceleration, value); }

        public float radius { get => m_Radius; set => Set(ref m_Radius, value); }

        public float height { get => m_Height; set => Set(ref m_Height, value); }

        public int areaMask { get => m_AreaMask; set => Set(ref m_AreaMask, value); }

        /// <summary>Degrees per second. It turns the transform, and does not limit paths.</summary>
        public float angularSpeed { get => m_AngularSpeed; set => m_AngularSpeed = value; }

        /// <summary>From 0 to 99. The lower number keeps its course.</summary>
        public int avoidancePriority
        {
            get => m_AvoidancePriority;
            set => Set(ref m_AvoidancePriority, Math.Clamp(value, 0, 99));
        }

        /// <summary>All qualities but NoObstacleAvoidance are the same.</summary>
        public ObstacleAvoidanceType obstacleAvoidanceType
        {
            get => m_ObstacleAvoidanceType;
            set => Set(ref m_ObstacleAvoidanceType, value);
        }

        public bool autoTraverseOffMeshLink
        {
            get => m_AutoTraverseOffMeshLink;
            set => Set(ref m_AutoTraverseOffMeshLink, value);
        }

        public float baseOffset
        {
            get => m_BaseOffset;
            set
            {
                if (!float.IsFinite(value))
                {
                    throw new ArgumentOutOfRangeException(nameof(baseOffset));
                }
                if (home is not null) ReadTransform();
                m_BaseOffset = value;
                ShowPosition();
            }
        }

        public float stoppingDistance
        {
            get => m_StoppingDistance;
            set
            {
                if (value == m_StoppingDistance) return;
                if (!(value >= 0)) throw new ArgumentOutOfRangeException(nameof(stoppingDistance));
                m_StoppingDistance = value;
                if (OpenGoal is { } target) SetDestination(target);
            }
        }

        private bool AvoidsOthers =>
            m_ObstacleAvoidanceType != ObstacleAvoidanceType.NoObstacleAvoidance;

        public float GetAreaCost(int areaIndex) =>
            areaCosts?[Arguments.Index(areaIndex, areaCosts.Length)] ??
            NavMesh.GetAreaCost(areaIndex);

        /// <summary>A crowd has room for 4,096 different sets of costs and masks.</summary>
        public void SetAreaCost(int areaIndex, float areaCost)
        {
            float[] costs = areaCosts?.AsSpan().ToArray() ?? UnityNavMesh.AreaCosts();
            costs[Arguments.Index(areaIndex, costs.Length)] = areaCost;
            Set(ref areaCosts, costs);
        }

        /// <summary>A value that the simulation refuses is not kept.</summary>
        private void Set<T>(ref T setting, T value)
        {
            T before = setting;
            setting = value;
            try
            {
                ApplySettings();
            }
            catch (ThrongException)
            {
                setting = before;
                throw;
            }
        }

        private void ApplySettings() =>
            Simulation?.SetAgentDef(id, WithSettings(Simulation.AgentDef(id), home!));

        /// <summary>The reverse of WithSettings.</summary>
        private void ReadSettings()
        {
            AgentDef def = Simulation!.AgentDef(id);
            (m_Speed, m_Acceleration) = (def.MaxSpeed, def.Acceleration);
            (m_Radius, m_Height) = (def.Radius, def.Height);
            if (def.AvoidOthers != AvoidsOthers)
            {
                m_ObstacleAvoidanceType = def.AvoidOthers
                    ? ObstacleAvoidanceType.HighQualityObstacleAvoidance
                    : ObstacleAvoidanceType.NoObstacleAvoidance;
            }
            m_AvoidancePriority = Math.Clamp(UsualPriority - def.Priority, 0, 99);
            m_AutoTraverseOffMeshLink = !def.ManualLinks;
            Filter filter = Simulation.Filter(def.Filter);
            m_AreaMask = unchecked((int)filter.Include);
            areaCosts = home!.Filters!.CostsOf(filter, areaCosts);
        }

        /// <summary>Fields that NavMeshAgent lacks, such as Mass, stay as they are.</summary>
        private AgentDef WithSettings(AgentDef def, ThrongCrowd owner)
        {
            def.MaxSpeed = m_Speed;
            def.Acceleration = m_Acceleration;
            def.Radius = m_Radius;
            def.Height = m_Height;
            def.AvoidOthers = AvoidsOthers;
            def.Priority = UsualPriority - m_AvoidancePriority;
            def.ManualLinks = !m_AutoTraverseOffMeshLink;
            def.Filter = owner.Filters!.For(m_AreaMask, areaCosts);
            return def;
        }
    }
}
