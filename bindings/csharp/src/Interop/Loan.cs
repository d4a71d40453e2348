#nullable enable
using System.Runtime.CompilerServices;

namespace Deem.Interop
{
    /// <summary>
    /// What C has lent to the callback that is running. A public struct that can be kept holds no pointer, but a
    /// stamp, and may use the loan only while that bears the same stamp. So a late use is an exception and no crash.
    /// </summary>
    /// <remarks>A loan lasts until the next thunk begins another, or the <see cref="Entry"/> around it ends.</remarks>
    internal unsafe struct Loan
    {
        /// <summary>0 outside callbacks, and in those that lend nothing.</summary>
        public ulong Stamp;

        /// <summary>The callback may change nothing.</summary>
        public bool OnlyReads;

        /// <summary>Null in a column, where <see cref="Row"/> says which call is meant.</summary>
        public deem_call* Call;

        /// <summary>The column, the instance or the board that some callbacks get.</summary>
        public void* Subject;
        public int Row;

        // Copies, which can be read with no Guard, since another thread could only get a wrong number from them.
        public int AgentRecord;
        public ulong AgentId, ContextId;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Begin(ulong stamp, deem_call* call, bool onlyReads)
        {
            Stamp = stamp;
            OnlyReads = onlyReads;
            Call = call;
            AgentRecord = (int)call->agent_user;
            AgentId = call->agent.id;
            ContextId = call->context_id;
        }

        /// <summary>Lends no call until <see cref="BeginRow"/>.</summary>
        public void BeginColumn(deem_column* column)
        {
            Stamp = 0;
            OnlyReads = true;
            Call = null;
            Subject = column;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void BeginRow(ulong stamp, deem_column* column, int row)
        {
            Stamp = stamp;
            Row = row;
            AgentRecord = (int)column->agent_users[row];
            AgentId = column->agents[row].id;
            ContextId = column->context_ids[row];
        }
    }
}
