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
        private readonly List<(int Mask, float[] Costs, Filter Filter, FilterId Id)> filters =
            new();

        public AreaFilters(Crowd crowd) => this.crowd = crowd;

        /// <summary>It keeps the costs, which must not change afterwards.</summary>
        public FilterId For(int mask, float[]? costs)
        {
            costs ??= defaultCosts;
            for (int index = 0; index < filters.Count; ++index)
            {
                var each = filters[index];
                if (each.Mask != mask || !costs.AsSpan().SequenceEqual(each.Costs)) continue;
                if (Holds(each.Id, each.Filter)) return each.Id;
                filters.RemoveAt(index);
                break;
            }
            var filter = new Filter { Include = unchecked((uint)mask) };
            for (int area = 0; area < costs.Length; ++area) filter.SetAreaCost(area, costs[area]);
            FilterId id = crowd.AddFilter(filter);
            filters.Add((mask, costs, filter, id));
            return id;
        }

        /// <summary>The filter's costs. It returns the known ones if they are the same.</summary>
        public float[]? CostsOf(in Filter filter, float[]? known)
        {
            Span<float> costs = stackalloc float[defaultCosts.Length];
            for (int area = 0; area < costs.Length; ++area) costs[area] = filter.GetAreaCost(area);
            return costs.SequenceEqual(known ?? defaultCosts) ? known : costs.ToArray();
        }

        // A restore may have dropped the filter, or put another in its place.
        private bool Holds(FilterId id, in Filter filter)
        {
            try
            {
                return crowd.Filter(id) == filter;
            }
            catch (ThrongException)
            {
                return false;
            }
        }
    }
}
