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
        // The crowd that has given it its Number.
        [NonSerialized] private ThrongCrowd? registrar;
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

        /// <summary>Its id in the crowd's simulation, or default while it is in none.</summary>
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

        /// <summary>Unlike its id, this stays the same for as long as it uses one crowd.</summary>
        internal uint Number { get; private set; }

        private ThrongCrowd? Wanted => m_Crowd != null ? m_Crowd : ThrongCrowd.main;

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

        internal static void ClaimAll(ThrongCrowd restored)
        {
            foreach (ThrongAgent agent in EnabledAgents)
            {
                if (agent.home is not null || agent.registrar != restored) continue;
                if (agent.Wanted != restored || !agent.Claim(restored)) agent.goal = null;
            }
        }

        internal void Leave()
        {
            if (home is null) return;
            Vector3? open = OpenGoal;
            Simulation!.Remove(id);
            goal = open;
        }

        /// <summary>The roster calls this when the agent has gone, whoever caused that.</summary>
        internal void Detach() => (home, id) = (null, default);

        internal void ReadTransform()
        {
            if (!movesTransform) return;
            Vector3 position = transform.position;
            if (position.Equals(knownPosition)) return;
            try
            {
                Simulation!.SetPosition(id, position - Lift);
                knownPosition = position;
            }
            catch (ThrongException failure)
            {
                // One stray transform must not stop the crowd.
                Debug.LogException(failure, this);
                ShowPosition();
            }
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
            ThrongCrowd? wanted = Wanted;
            if (wanted == null || wanted.simulation == null) return;
            if (registrar != wanted) (registrar, Number) = (wanted, wanted.NewNumber());
            if (Claim(wanted)) return;
            AgentDef def = WithSettings(default, wanted);
            Attach(wanted, wanted.simulation.Add(transform.position - Lift, def));
            // Now that it has an id, the roster can mark it.
            wanted.simulation.SetAgentDef(id, def);
            isStopped = stopped;
            if (goal.HasValue) SetDestination(goal.Value);
        }

        /// <summary>Takes its agent, unchanged, if a restore has brought that back.</summary>
        private bool Claim(ThrongCrowd owner)
        {
            if (!owner.Roster!.TryClaim(Number, out AgentId restored)) return false;
            Attach(owner, restored);
            ReadSettings();
            goal = OpenGoal;
            AgentState state = Info.State;
            // These two states hide a pause.
            if (state is AgentState.OffMesh or AgentState.KnockedBack) return true;
            stopped = state == AgentState.Paused;
            return true;
        }

        private void Attach(ThrongCrowd owner, AgentId agent)
        {
            (home, id) = (owner, agent);
            owner.Roster!.Seat(this);
            ShowPosition();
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
