#nullable enable
using System;
using UnityEngine;
using UnityEngine.AI;

namespace Throng
{
    // NavMeshAgent's orders and state. Outside a crowd, it reads as an agent that stands.
    public sealed partial class ThrongAgent
    {
        // Only the main thread uses components, so all can share it.
        private static NavPath? sharedPath;

        // The last destination. Outside a crowd, it is one to walk on to after joining.
        private Vector3? goal;
        private OrderId goalOrder;
        private bool stopped;

        public bool isOnNavMesh => home is not null && Info.State != AgentState.OffMesh;

        public bool isOnOffMeshLink => Info.State == AgentState.OnLink;

        /// <summary>The link that it is crossing, in place of currentOffMeshLinkData.</summary>
        public LinkCrossing? currentLink => isOnOffMeshLink ? Simulation!.Crossing(id) : null;

        /// <summary>Where its path ends, or its goal while the path is pending.</summary>
        public Vector3 destination
        {
            get => pathPending && OpenGoal is { } target ? target : pathEndPosition;
            set => SetDestination(value);
        }

        public bool pathPending => Steering.Status == PathStatus.Planning;

        /// <summary>It turns false on arrival.</summary>
        public bool hasPath => HasOrder && Steering.Status == PathStatus.Ready;

        public NavMeshPathStatus pathStatus =>
            !isOnNavMesh || Info.State == AgentState.Blocked ? NavMeshPathStatus.PathInvalid
            : Steering.Partial ? NavMeshPathStatus.PathPartial
            : NavMeshPathStatus.PathComplete;

        public Vector3 pathEndPosition => home is null ? nextPosition : Steering.EndPoint;

        public Vector3 steeringTarget => home is null ? nextPosition : Steering.Aim;

        public Vector3 desiredVelocity => Steering.ChosenVelocity;

        /// <summary>
        /// Infinite while the path is pending. After arrival it is at most stoppingDistance, even
        /// at the edge of a pack.
        /// </summary>
        public float remainingDistance
        {
            get
            {
                if (Simulation == null) return 0;
                sharedPath ??= new NavPath();
                PathStatus status = Simulation.Path(id, sharedPath);
                if (status == PathStatus.Planning) return float.PositiveInfinity;
                float length = status == PathStatus.Ready ? sharedPath.Describe().Length : 0;
                return HasOrder ? length : Math.Min(length, m_StoppingDistance);
            }
        }

        /// <summary>Once set, it changes by the agent's acceleration and braking.</summary>
        public Vector3 velocity
        {
            get => Info.Velocity;
            set
            {
                if (isOnNavMesh && !isOnOffMeshLink) Simulation!.SetVelocity(id, value);
            }
        }

        /// <summary>The agent's own position. Setting it is a Move to there.</summary>
        public Vector3 nextPosition
        {
            get => home is null ? transform.position : Info.Position + Lift;
            set => SlideTo(value - Lift);
        }

        /// <summary>While it is true, the agent stands, and keeps its path.</summary>
        public bool isStopped
        {
            get => stopped;
            set
            {
                stopped = value;
                if (value) Simulation?.Pause(id);
                else Simulation?.Resume(id);
            }
        }

        private AgentInfo Info => Simulation?.Agent(id) ?? default;

        private SteeringInfo Steering => Simulation?.Steering(id) ?? default;

        private bool HasOrder => Info.Order != default;

        // Null once its order has ended, or the game has given another through the simulation.
        private Vector3? OpenGoal => Info.Order == goalOrder ? goal : null;

        /// <summary>False if the agent is in no crowd, or no floor is near the target.</summary>
        public bool SetDestination(Vector3 target)
        {
            if (Simulation == null) return false;
            ReadTransform();
            var options = new MoveOptions { StopDistance = m_StoppingDistance };
            if (!Simulation.TryMoveTo(id, target, out OrderId order, options)) return false;
            (goal, goalOrder) = (target, order);
            return true;
        }

        public void ResetPath()
        {
            goal = null;
            Simulation?.Stop(id);
        }

        /// <summary>
        /// Puts the transform there, or else the feet, with no path. False if no floor is near.
        /// </summary>
        public bool Warp(Vector3 newPosition)
        {
            if (home is null)
            {
                transform.position = newPosition;
                if (listing != null) Join();
            }
            bool Lands(Vector3 feet)
            {
                Simulation?.Teleport(id, feet);
                return isOnNavMesh;
            }
            if (!Lands(newPosition - Lift) && !Lands(newPosition)) Lands(newPosition - Lift);
            ResetPath();
            ShowPosition();
            return isOnNavMesh;
        }

        /// <summary>Slides along walls, obstacles and other agents, and keeps the path.</summary>
        public void Move(Vector3 offset)
        {
            if (Simulation == null) return;
            ReadTransform();
            SlideTo(Info.Position + offset);
        }

        public void CompleteOffMeshLink()
        {
            if (!isOnOffMeshLink) return;
            Simulation!.FinishLink(id);
            ShowPosition();
        }

        /// <summary>Searches at once, for this agent's size and areas.</summary>
        public bool CalculatePath(Vector3 targetPosition, NavPath path)
        {
            if (Simulation == null) return false;
            FilterId filter = Simulation.AgentDef(id).Filter;
            var body = new WalkerOptions { Radius = m_Radius, Height = m_Height, Filter = filter };
            return Simulation.TryFindPath(Info.Position, targetPosition, path, body);
        }

        private void SlideTo(Vector3 feet)
        {
            if (isOnNavMesh && !isOnOffMeshLink) feet = Simulation!.Slide(id, feet).Position;
            Simulation?.SetPosition(id, feet);
            ShowPosition();
        }
    }
}
