#nullable enable

namespace Deem.Interop
{
    /// <summary>What C# knows of an agent. Its number is the agent's user pointer in C.</summary>
    internal struct AgentRecord
    {
        /// <summary>0 until C has given it a handle.</summary>
        public ulong Id;
        public object? User;

        /// <summary>The shared board that is the parent of its board, or 0.</summary>
        public ulong SharedParent;
    }

    internal static unsafe class AgentRecords
    {
        public static int Add(this Table<AgentRecord> records, ulong id, object? user)
        {
            int number = records.Add();
            records[number] = new AgentRecord { Id = id, User = user };
            return number;
        }

        public static void Release(this Table<AgentRecord> records, int number)
        {
            records[number] = default;
            records.Remove(number);
        }

        /// <summary>The number of an agent's record, or 0 if its handle is stale. Record 0 is always empty.</summary>
        public static int RecordOf(this Reasoner reasoner, ulong id) =>
            (int)Native.deem_agent_user(reasoner.Handle, new deem_agent { id = id });
    }
}
