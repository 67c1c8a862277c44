#nullable enable
using Throng;
using UnityEngine;

namespace ThrongSamples
{
    /// <summary>Add this to an empty object, in a scene with a baked navmesh, and play.</summary>
    [RequireComponent(typeof(ThrongCrowd))]
    public sealed class Wanderers : MonoBehaviour
    {
        [Min(0)] public int count = 200;

        private ulong seed;

        private void Start()
        {
            ThrongCrowd crowd = GetComponent<ThrongCrowd>();
            if (crowd.mesh == null) return;
            Vector3 Somewhere() => crowd.mesh.RandomPoint(seed++).Position;

            for (int i = 0; i < count; ++i)
            {
                GameObject body = GameObject.CreatePrimitive(PrimitiveType.Capsule);
                ThrongAgent agent = body.AddComponent<ThrongAgent>();
                agent.baseOffset = 1; // The capsule's origin is at its middle.
                agent.Warp(Somewhere());
                agent.SetDestination(Somewhere());
                agent.eventRaised += happened =>
                {
                    bool ended = happened.Type.EndsOrder() && !agent.hasPath && !agent.pathPending;
                    if (ended) agent.SetDestination(Somewhere());
                };
            }
        }
    }
}
