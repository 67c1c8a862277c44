#nullable enable
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Throng
{
    /// <summary>Moves the scene's ThrongAgents over a copy of Unity's navmesh.</summary>
    [AddComponentMenu("Navigation/Throng Crowd")]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(-100)] // After NavMeshSurface, and before the game's scripts.
    public sealed class ThrongCrowd : MonoBehaviour
    {
        [Tooltip("The agent type that the navmesh was baked for. 0 is Humanoid.")]
        public int agentTypeID;

        [Tooltip("The threads of a step, counting the main one. 0 means one for each core.")]
        [Min(0)] public int threads = 1;

        [Tooltip("Step in every Update. Without it, call Step yourself.")]
        public bool autoStep = true;

        public List<ThrongLink> links = new();

        private static readonly List<ThrongCrowd> Running = new();

        private uint lastNumber;
        private AgentInfo[]? infos;
        private CrowdEvent[]? events;

        /// <summary>The first that runs. Agents that name no crowd join it.</summary>
        public static ThrongCrowd? main => Running.Count > 0 ? Running[0] : null;

        /// <summary>The whole API. Null while this is disabled, or Unity has no navmesh.</summary>
        public Crowd? simulation { get; private set; }

        /// <summary>The simulation's mesh.</summary>
        public NavigationMesh? mesh { get; private set; }

        internal AreaFilters? Filters { get; private set; }

        internal Roster? Roster { get; private set; }

        /// <summary>
        /// Copies Unity's navmesh and the settings again, into a new simulation. Agents keep their
        /// destinations. Whatever else you have added to the old simulation is lost.
        /// </summary>
        public void Rebuild()
        {
            if (!isActiveAndEnabled) return;
            NavMeshTriangulation triangles = NavMesh.CalculateTriangulation();
            if (triangles.indices.Length == 0)
            {
                Close();
                Debug.LogWarning("Unity has no navmesh. Call Rebuild when it has one.", this);
                return;
            }
            // What can fail comes first, so that a failure leaves the old simulation running.
            using NavigationMesh floor = UnityNavMesh.Convert(
                triangles,
                NavMesh.GetSettingsByID(agentTypeID),
                links.ConvertAll(link => link.ToDef()).ToArray());
            var fresh = new Crowd(floor, new CrowdDef { Threads = threads });

            Release();
            (simulation, mesh, Filters) = (fresh, fresh.Mesh(), new AreaFilters(fresh));
            fresh.Owner = Roster = new Roster(this, fresh);
            if (!Running.Contains(this)) Running.Add(this);
            ThrongAgent.JoinAll();
        }

        /// <summary>Steps the simulation, moves the transforms, and raises the events.</summary>
        public void Step(float seconds)
        {
            if (simulation is not { } stepped || Roster is not { } roster) return;
            int restores = roster.Restores;
            roster.PrepareStep();
            stepped.Step(seconds);
            foreach (ref readonly AgentInfo info in stepped.Agents(ref infos))
            {
                if (Find(info.Id) is { } member) member.WriteTransform(info, seconds);
            }
            foreach (ref readonly CrowdEvent happened in stepped.Events(ref events))
            {
                // A handler may have disabled, rebuilt or restored the crowd.
                if (Roster != roster || roster.Restores != restores) break;
                if (Find(happened.Agent) is { } member) member.Raise(happened);
            }
        }

        /// <summary>The component that has this id, such as the Other of an event.</summary>
        public ThrongAgent? Find(AgentId id) => Roster?.Find(id);

        internal uint NewNumber() => ++lastNumber;

        private void OnEnable() => Rebuild();

        private void OnDisable() => Close();

        private void Update()
        {
            if (autoStep) Step(Time.deltaTime);
        }

        private void Close()
        {
            Release();
            Running.Remove(this);
            ThrongAgent.JoinAll();
        }

        private void Release()
        {
            Roster?.Dismiss();
            simulation?.Dispose();
            mesh?.Dispose();
            (simulation, mesh, Filters, Roster) = (null, null, null, null);
        }
    }
}
