#nullable enable
using System;

namespace Throng
{
    /// <summary>Keeps things of its own for a crowd's agents, as Unity's components do.</summary>
    internal interface ICrowdOwner
    {
        /// <summary>The user data that this agent must keep, if any.</summary>
        ulong? UserDataOf(AgentId agent);

        void Removed(AgentId agent);

        void Restored();
    }

    // The calls that can change which agent an id stands for, or how its owner knows it.
    public sealed unsafe partial class Crowd
    {
        internal ICrowdOwner? Owner { get; set; }

        public void SetAgentDef(AgentId agent, in AgentDef def)
        {
            using var self = Change();
            var raw = def.Raw;
            raw.userData = Owner?.UserDataOf(agent) ?? raw.userData;
            self.Check(Native.throng_crowd_set_agent_def(self.Pointer, agent.Value, &raw));
        }

        public void Remove(AgentId agent)
        {
            using (var self = Change())
            {
                self.Check(Native.throng_crowd_remove(self.Pointer, agent.Value));
            }
            Owner?.Removed(agent);
        }

        public RestoreInfo Restore(ReadOnlySpan<byte> bytes, in RestoreOptions options = default)
        {
            var raw = options.Raw;
            RestoreInfo info = default;
            using (var self = Change())
            {
                fixed (byte* first = bytes)
                {
                    self.Check(Native.throng_crowd_restore(
                        self.Pointer, first, (ulong)bytes.Length, &raw,
                        &info, sizeof(RestoreInfo)));
                }
            }
            Owner?.Restored();
            return info;
        }
    }
}
