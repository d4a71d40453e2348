#nullable enable

namespace Deem
{
    /// <summary>An agent that is about to be restored.</summary>
    public readonly struct Arrival
    {
        internal Arrival(ulong id, Blackboard board, object? user) => (Id, Board, User) = (id, board, user);

        /// <summary>The <see cref="Agent.Id"/> that it had when it was saved.</summary>
        public ulong Id { get; }

        /// <summary>Its board's own values, which can be read while the hook runs.</summary>
        public Blackboard Board { get; }

        /// <summary>The user that was found for it, or until then the one that it would keep.</summary>
        public object? User { get; }
    }
}
