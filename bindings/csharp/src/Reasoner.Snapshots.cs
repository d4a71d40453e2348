#nullable enable
using System;
using System.Runtime.InteropServices;
using Deem.Callbacks;
using Deem.Interop;

namespace Deem
{
    // Saving and restoring. C# puts no pointer on a board, so a portable snapshot serves for rolling back too.
    public sealed unsafe partial class Reasoner
    {
        internal const int Portable = 0;

        /// <summary>
        /// Saves all that changes in the reasoner, for any process and platform. A snapshot holds neither the model,
        /// the callbacks, the agents' users nor the shared boards. Not from a callback.
        /// </summary>
        /// <exception cref="DeemException">An agent is in the middle of a coroutine, which cannot be saved.</exception>
        public byte[] Save()
        {
            using var entry = new Entry(this);
            TrySave(default, out int size);
            var snapshot = new byte[size];
            TrySave(snapshot, out _);
            return snapshot;
        }

        /// <summary>Saves into a buffer, with no garbage, and says whether it was large enough.</summary>
        /// <param name="buffer">Where to save.</param>
        /// <param name="size">The bytes that were written, or that would be needed.</param>
        /// <exception cref="DeemException">An agent is in the middle of a coroutine, which cannot be saved.</exception>
        public bool TrySave(Span<byte> buffer, out int size)
        {
            using var entry = new Entry(this);
            nuint needed = 0;
            fixed (byte* first = &MemoryMarshal.GetReference(buffer))
            {
                ErrorCode result = Native.deem_reasoner_save(Handle, Portable, first, (nuint)buffer.Length, &needed);
                entry.Check(result == ErrorCode.TooSmall ? ErrorCode.None : result);
            }
            size = checked((int)needed);
            return size <= buffer.Length;
        }

        /// <summary>
        /// Replaces every agent with those of a snapshot, under their old handles. Nothing hears of the agents that
        /// go but the clean-up of their coroutines. Not from a callback.
        /// </summary>
        /// <remarks>If a hook throws, nothing is restored.</remarks>
        /// <param name="snapshot">What <see cref="Save"/> gave.</param>
        /// <param name="findUser">
        /// Gives each agent its user. Without it, as suits a rollback, an agent whose handle is in use keeps that
        /// agent's user, and any other has none.
        /// </param>
        /// <param name="findParent">
        /// Gives the parent of each agent's board that had a shared one. Without it, an agent keeps its parent in the
        /// same way, and one that has none to keep is an error.
        /// </param>
        /// <exception cref="DeemException">The snapshot is damaged, cut off or too new.</exception>
        public void Restore(ReadOnlySpan<byte> snapshot, Func<Arrival, object?>? findUser = null,
            Func<Arrival, Blackboard?>? findParent = null)
        {
            using var entry = new Entry(this);
            deem_binding binding = BeginRestore(entry, isWhole: true, findUser, findParent);
            ErrorCode result;
            fixed (byte* first = &MemoryMarshal.GetReference(snapshot))
            {
                result = Native.deem_reasoner_restore(Handle, first, (nuint)snapshot.Length, &binding);
            }
            Restoring = default;
            for (int number = 1; number < Records.End; number++)
            {
                if (Records.Contains(number) && this.RecordOf(Records[number].Id) != number)
                {
                    Records.Release(number);
                }
            }
            entry.Check(result);
        }

        /// <summary>Adds the agent of a snapshot, under a new handle. Not from a callback.</summary>
        /// <remarks>If a hook throws, nothing is restored.</remarks>
        /// <param name="snapshot">What <see cref="Agent.Save"/> gave.</param>
        /// <param name="findUser">Gives the agent its user.</param>
        /// <param name="findParent">Gives the parent of its board. It is needed if that had one.</param>
        /// <exception cref="DeemException">The snapshot is damaged, cut off or too new.</exception>
        public Agent RestoreAgent(ReadOnlySpan<byte> snapshot, Func<Arrival, object?>? findUser = null,
            Func<Arrival, Blackboard?>? findParent = null)
        {
            using var entry = new Entry(this);
            deem_binding binding = BeginRestore(entry, isWhole: false, findUser, findParent);
            ulong id;
            fixed (byte* first = &MemoryMarshal.GetReference(snapshot))
            {
                id = Native.deem_agent_restore(Handle, first, (nuint)snapshot.Length, &binding).id;
            }
            int record = Restoring.Record;
            Restoring = default;
            if (id == 0 && record != 0)
            {
                Records.Release(record);
            }
            else if (this.RecordOf(id) != 0) // The callbacks of an instance that ended may have destroyed it.
            {
                Records[record].Id = id;
            }
            entry.Check(id != 0);
            return new Agent(this, id);
        }

        /// <summary>Hashes what a snapshot would hold, so that two machines can compare their state.</summary>
        public ulong GetStateHash()
        {
            using var entry = new Entry(this);
            ulong hash;
            entry.Check(Native.deem_reasoner_hash(Handle, &hash));
            return hash;
        }

        // C would refuse a callback too, but by then the restore around that callback would be overwritten.
        private deem_binding BeginRestore(in Entry entry, bool isWhole, Func<Arrival, object?>? findUser,
            Func<Arrival, Blackboard?>? findParent)
        {
            Restoring = entry.IsOutermost
                ? new Restoring { IsUnderWay = true, IsWhole = isWhole, FindUser = findUser, FindParent = findParent }
                : throw new DeemException(ErrorCode.Busy, "A snapshot cannot be restored from a callback.");
            return Restoring.Binding;
        }
    }
}
