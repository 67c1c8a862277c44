#nullable enable
using System;
using System.Collections.Generic;

namespace Throng
{
    /// <summary>Lets agents with equal masks and costs share a filter, and so searches.</summary>
    internal sealed class AreaFilters
    {
        private readonly Crowd crowd;
        private readonly float[] defaultCosts = UnityNavMesh.AreaCosts();
        private readonly List<(int Mask, float[] Costs, FilterId Id)> filters = new();

        public AreaFilters(Crowd crowd) => this.crowd = crowd;

        /// <summary>It keeps the costs, which must not change afterwards.</summary>
        public FilterId For(int mask, float[]? costs)
        {
            costs ??= defaultCosts;
            foreach (var each in filters)
            {
                if (each.Mask == mask && costs.AsSpan().SequenceEqual(each.Costs)) return each.Id;
            }
            var filter = new Filter { Include = unchecked((uint)mask) };
            for (int area = 0; area < costs.Length; ++area) filter.SetAreaCost(area, costs[area]);
            FilterId id = crowd.AddFilter(filter);
            filters.Add((mask, costs, id));
            return id;
        }
    }
}
