#nullable enable
using System;
#if UNITY_2021_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Throng
{
    /// <summary>Your arrays that a bulk read fills. One that is empty costs nothing.</summary>
    public ref struct AgentArrays
    {
        public Span<AgentId> Ids { get; set; }
        public Span<Vector3> Positions { get; set; }
        public Span<Vector3> Velocities { get; set; }
        public Span<Vector3> Facings { get; set; }
        public Span<AgentState> States { get; set; }
        public Span<OrderId> Orders { get; set; }
        public Span<ulong> UserData { get; set; }
    }

    public sealed unsafe partial class Crowd
    {
        /// <summary>
        /// Adds an agent at each position, with one def for each, one for all, or none. Agents, if
        /// given, gets their ids.
        /// </summary>
        public void AddMany(
            ReadOnlySpan<Vector3> positions,
            ReadOnlySpan<AgentDef> defs = default,
            Span<AgentId> agents = default)
        {
            Arguments.Room(agents.Length, positions.Length, nameof(agents));
            using var self = Change();
            using var arena = new Arena();
            fixed (Vector3* firstPosition = positions)
            fixed (AgentId* firstAgent = agents)
            {
                self.Check(Native.throng_crowd_add_many(
                    self.Pointer, firstPosition, 0, positions.Length,
                    arena.ToNative(defs), defs.Length, firstAgent));
            }
        }

        /// <summary>Sends each agent to its own goal. Orders, if given, gets their ids.</summary>
        public void MoveMany(
            ReadOnlySpan<AgentId> agents,
            ReadOnlySpan<Vector3> goals,
            in MoveOptions options = default,
            Span<OrderId> orders = default)
        {
            Arguments.Length(goals.Length, agents.Length, nameof(goals));
            Arguments.Room(orders.Length, agents.Length, nameof(orders));
            using var self = Change();
            var raw = options.Raw;
            fixed (AgentId* firstAgent = agents)
            fixed (Vector3* firstGoal = goals)
            fixed (OrderId* firstOrder = orders)
            {
                self.Check(Native.throng_crowd_move_many(
                    self.Pointer, firstAgent, agents.Length, firstGoal, 0, &raw, firstOrder));
            }
        }

        /// <summary>Reads all agents in the order of their indices, and counts them.</summary>
        public int ReadAll(in AgentArrays arrays)
        {
            using var self = Read();
            int count = AgentCount;
            Fill(self, arrays, null, count);
            return count;
        }

        /// <summary>Reads the agents that you list.</summary>
        public void ReadMany(ReadOnlySpan<AgentId> agents, in AgentArrays arrays)
        {
            using var self = Read();
            fixed (AgentId* first = agents)
            {
                if (first != null) Fill(self, arrays, first, agents.Length);
            }
        }

        /// <summary>With null, it reads all agents.</summary>
        private static void Fill(in Lease self, in AgentArrays arrays, AgentId* agents, int count)
        {
            throng_strided_span Of(void* first, int length, string name)
            {
                Arguments.Room(length, count, name);
                return new throng_strided_span { first = first };
            }

            fixed (void* ids = arrays.Ids, positions = arrays.Positions)
            fixed (void* velocities = arrays.Velocities, facings = arrays.Facings)
            fixed (void* states = arrays.States, orders = arrays.Orders, data = arrays.UserData)
            {
                var raw = new throng_agent_arrays
                {
                    size = sizeof(throng_agent_arrays),
                    ids = Of(ids, arrays.Ids.Length, nameof(arrays.Ids)),
                    positions = Of(positions, arrays.Positions.Length, nameof(arrays.Positions)),
                    velocities =
                        Of(velocities, arrays.Velocities.Length, nameof(arrays.Velocities)),
                    facings = Of(facings, arrays.Facings.Length, nameof(arrays.Facings)),
                    states = Of(states, arrays.States.Length, nameof(arrays.States)),
                    orders = Of(orders, arrays.Orders.Length, nameof(arrays.Orders)),
                    userData = Of(data, arrays.UserData.Length, nameof(arrays.UserData)),
                };
                int written;
                self.Check(agents == null
                    ? Native.throng_crowd_read_all(self.Pointer, &raw, count, &written)
                    : Native.throng_crowd_read_many(self.Pointer, agents, count, &raw));
            }
        }
    }
}
