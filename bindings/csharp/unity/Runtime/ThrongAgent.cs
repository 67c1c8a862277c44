#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Throng
{
    /// <summary>
    /// An agent of a ThrongCrowd, with the members of NavMeshAgent. This file ties it to its crowd
    /// and its transform.
    /// </summary>
    [AddComponentMenu("Navigation/Throng Agent")]
    [DisallowMultipleComponent]
    public sealed partial class ThrongAgent : MonoBehaviour
    {
        // Units per second. A slower agent does not turn, so that a nudge does not spin it.
        private const float TurningSpeed = 0.1f;

        private static readonly LinkedList<ThrongAgent> EnabledAgents = new();

        [Tooltip("With none, it joins the first crowd that runs.")]
        [SerializeField] private ThrongCrowd? m_Crowd;

        // Null while it is disabled.
        private LinkedListNode<ThrongAgent>? listing;
        // Null while it is in no simulation.
        [NonSerialized] private ThrongCrowd? home;
        // Where the transform was last put or seen. Any other place is the game's doing.
        private Vector3 knownPosition;
        private bool movesTransform = true;

        /// <summary>Raised after a step, for each event of this agent.</summary>
        public event Action<CrowdEvent>? eventRaised;

        /// <summary>The crowd that it is in, or else the one that it waits for.</summary>
        public ThrongCrowd? crowd
        {
            get => home ?? m_Crowd;
            set
            {
                m_Crowd = value;
                Leave();
                if (listing != null) Join();
            }
        }

        /// <summary>Its id in the crowd's simulation. It is new whenever it joins.</summary>
        public AgentId id { get; private set; }

        /// <summary>Whether the transform and the agent follow each other.</summary>
        public bool updatePosition
        {
            get => movesTransform;
            set
            {
                bool wasOff = !movesTransform;
                movesTransform = value;
                if (wasOff) ShowPosition();
            }
        }

        public bool updateRotation { get; set; } = true;

        private Crowd? Simulation => home?.simulation;

        private Vector3 Lift => new(0, m_BaseOffset, 0);

        internal static void JoinAll()
        {
            foreach (ThrongAgent agent in EnabledAgents)
            {
                try
                {
                    if (agent.home is null) agent.Join();
                }
                catch (ThrongException failure)
                {
                    Debug.LogException(failure, agent);
                }
            }
        }

        internal void Leave()
        {
            if (home is null) return;
            // The game may have removed it, or restored a snapshot without it.
            if (home.simulation!.Contains(id))
            {
                goal = OpenGoal;
                home.simulation.Remove(id);
            }
            home.Seat(id, null);
            (home, id) = (null, default);
        }

        internal void ReadTransform()
        {
            if (!movesTransform) return;
            Vector3 position = transform.position;
            if (position.Equals(knownPosition)) return;
            Simulation!.SetPosition(id, position - Lift);
            knownPosition = position;
        }

        internal void WriteTransform(in AgentInfo info, float seconds)
        {
            if (movesTransform) Show(info.Position);
            var heading = new Vector3(info.Velocity.x, 0, info.Velocity.z);
            if (!updateRotation || heading.sqrMagnitude < TurningSpeed * TurningSpeed) return;
            transform.rotation = Quaternion.RotateTowards(
                transform.rotation, Quaternion.LookRotation(heading), m_AngularSpeed * seconds);
        }

        internal void Raise(in CrowdEvent happened)
        {
            try
            {
                eventRaised?.Invoke(happened);
            }
            catch (Exception failure)
            {
                // As with Unity's own messages, one faulty script does not silence the others.
                Debug.LogException(failure, this);
            }
        }

        private void OnEnable()
        {
            listing = EnabledAgents.AddLast(this);
            Join();
        }

        private void OnDisable()
        {
            Leave();
            if (listing != null) EnabledAgents.Remove(listing);
            (listing, goal, stopped) = (null, null, false);
        }

        private void OnValidate() => ApplySettings();

        private void Join()
        {
            ThrongCrowd? wanted = m_Crowd != null ? m_Crowd : ThrongCrowd.main;
            if (wanted == null || wanted.simulation == null) return;
            id = wanted.simulation.Add(transform.position - Lift, WithSettings(default, wanted));
            home = wanted;
            home.Seat(id, this);
            ShowPosition();
            isStopped = stopped;
            if (goal.HasValue) SetDestination(goal.Value);
        }

        private void ShowPosition()
        {
            if (movesTransform && Simulation != null) Show(Simulation.Agent(id).Position);
        }

        private void Show(Vector3 feet)
        {
            transform.position = feet + Lift;
            // Under a parent, it comes back rounded.
            knownPosition = transform.position;
        }
    }
}
