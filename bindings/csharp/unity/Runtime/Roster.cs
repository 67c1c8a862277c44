#nullable enable
using System.Collections.Generic;

namespace Throng
{
    /// <summary>
    /// Which component has which agent of one simulation. A restore gives ids out again, so they
    /// cannot say that. Each agent therefore carries its component's number in its user data.
    /// </summary>
    internal sealed class Roster : ICrowdOwner
    {
        private readonly ThrongCrowd crowd;
        private readonly Crowd simulation;
        // By the index of their ids.
        private readonly List<ThrongAgent?> members = new();
        // Restored agents whose components have not come for them, by number.
        private readonly Dictionary<uint, AgentId> unclaimed = new();
        private AgentInfo[]? infos;

        public Roster(ThrongCrowd crowd, Crowd simulation) =>
            (this.crowd, this.simulation) = (crowd, simulation);

        public int Restores { get; private set; }

        public ThrongAgent? Find(AgentId id)
        {
            ThrongAgent? member = (uint)id.Index < members.Count ? members[id.Index] : null;
            return member is not null && member.id == id ? member : null;
        }

        public void Seat(ThrongAgent member)
        {
            while (members.Count <= member.id.Index) members.Add(null);
            members[member.id.Index] = member;
        }

        public bool TryClaim(uint number, out AgentId id) =>
            unclaimed.Remove(number, out id) && simulation.Contains(id);

        public void PrepareStep()
        {
            foreach (AgentId id in unclaimed.Values)
            {
                if (simulation.Contains(id)) simulation.Remove(id);
            }
            unclaimed.Clear();
            foreach (ThrongAgent? member in members)
            {
                if (member is not null) member.ReadTransform();
            }
        }

        public void Dismiss()
        {
            for (int index = 0; index < members.Count; ++index)
            {
                if (members[index] is { } member) member.Leave();
            }
        }

        public ulong? UserDataOf(AgentId agent) =>
            Find(agent) is { } member ? member.Number ^ Seal(agent) : null;

        public void Removed(AgentId agent)
        {
            if (Find(agent) is not { } member) return;
            members[agent.Index] = null;
            member.Detach();
            member.ResetPath();
        }

        public void Restored()
        {
            ++Restores;
            foreach (ThrongAgent? member in members)
            {
                if (member is not null) member.Detach();
            }
            members.Clear();
            unclaimed.Clear();
            foreach (ref readonly AgentInfo info in simulation.Agents(ref infos))
            {
                ulong number = info.UserData ^ Seal(info.Id);
                if (number <= uint.MaxValue) unclaimed[(uint)number] = info.Id;
            }
            ThrongAgent.ClaimAll(crowd);
        }

        // Scrambles a number, so that neither the game's user data nor an imported copy of an agent
        // passes for a component's.
        private static ulong Seal(AgentId id) => unchecked(id.Value * 0x9E3779B97F4A7C15);
    }
}
