#nullable enable
using System;

namespace Throng
{
    /// <summary>Moves agents over a navmesh: add them, give orders, step, and read.</summary>
    public sealed unsafe partial class Crowd
    {
        private InfluenceMap? influence;

        /// <summary>The crowd's own map. It lasts as long as the crowd.</summary>
        public InfluenceMap Influence
        {
            get
            {
                if (influence != null) return influence;
                using var self = Read();
                IntPtr map;
                self.Check(Native.throng_crowd_influence(self.Pointer, &map));
                return influence = new InfluenceMap(map, this);
            }
        }

        /// <summary>
        /// Whether these obstacles would cut off any of the ways or agents. Results, if given, gets
        /// one item for each way, and then one for each agent.
        /// </summary>
        public bool WouldBlock(
            ReadOnlySpan<Volume> obstacles,
            ReadOnlySpan<WayDef> ways,
            ReadOnlySpan<AgentId> agents = default,
            Span<WayInfo> results = default)
        {
            Arguments.Room(results.Length, ways.Length + agents.Length, nameof(results));
            using var self = Read();
            using var arena = new Arena();
            uint blocks;
            int count;
            fixed (AgentId* firstAgent = agents)
            fixed (WayInfo* firstResult = results)
            {
                self.Check(Native.throng_crowd_would_block(
                    self.Pointer, arena.ToNative(obstacles), obstacles.Length,
                    arena.ToNative(ways), ways.Length, firstAgent, agents.Length,
                    &blocks, firstResult, sizeof(WayInfo), results.Length, &count));
            }
            return blocks != 0;
        }

        /// <summary>Adds the agent that ExportAgent wrote, with its orders and sources.</summary>
        public ImportInfo ImportAgent(ReadOnlySpan<byte> bytes, in ImportOptions options = default)
        {
            using var self = Change();
            using var arena = new Arena();
            // The call cannot be repeated with more room. No order or source takes under a byte.
            var raw = options.Raw;
            raw.orderCapacity = raw.sourceCapacity = bytes.Length;
            raw.orders = arena.Allocate<OrderId>(bytes.Length);
            raw.sources = arena.Allocate<SourceId>(bytes.Length);
            throng_import_info info;
            fixed (byte* first = bytes)
            {
                self.Check(Native.throng_crowd_import_agent(
                    self.Pointer, first, (ulong)bytes.Length, &raw,
                    &info, sizeof(throng_import_info)));
            }
            return new ImportInfo(
                info.agent,
                new Span<OrderId>(raw.orders, info.orderCount).ToArray(),
                new Span<SourceId>(raw.sources, info.sourceCount).ToArray());
        }
    }

    /// <summary>The new ids of an imported agent.</summary>
    public sealed class ImportInfo
    {
        internal ImportInfo(AgentId agent, OrderId[] orders, SourceId[] sources) =>
            (Agent, Orders, Sources) = (agent, orders, sources);

        public AgentId Agent { get; }

        /// <summary>The current one comes first.</summary>
        public OrderId[] Orders { get; }

        /// <summary>In the order of the calls of Emit.</summary>
        public SourceId[] Sources { get; }
    }
}
