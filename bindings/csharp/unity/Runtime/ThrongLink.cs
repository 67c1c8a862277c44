#nullable enable
using System;
using UnityEngine;

namespace Throng
{
    /// <summary>An off-mesh link. Unity's triangulation leaves out Unity's own.</summary>
    [Serializable]
    public sealed class ThrongLink
    {
        public Transform? start;
        public Transform? end;
        public bool oneWay;
        [Range(0, UnityNavMesh.AreaCount - 1)] public int area;

        internal LinkDef ToDef()
        {
            if (start == null || end == null)
            {
                throw new InvalidOperationException("A link of the crowd lacks its start or end.");
            }
            return new LinkDef
            {
                StartPoint = start.position,
                EndPoint = end.position,
                BothWays = !oneWay,
                Area = area,
                Flags = 1u << area,
            };
        }
    }
}
