#nullable enable
using System.Collections.Generic;

namespace Deem.Interop
{
    /// <summary>
    /// The boards that a reasoner has made for the game. C only borrows such a board as a parent, so this keeps
    /// track of the children, and no child is ever left pointing to a board that is gone.
    /// </summary>
    internal sealed unsafe class SharedBoards
    {
        private readonly Dictionary<ulong, SharedBoard> _byId = new Dictionary<ulong, SharedBoard>();
        private ulong _lastId;

        public SharedBoard this[ulong id] => _byId.TryGetValue(id, out SharedBoard? board)
            ? board
            : throw new DeemException(ErrorCode.Stale, "The board was destroyed.");

        public ulong Create()
        {
            var board = new SharedBoard { Handle = Native.deem_blackboard_create(null) };
            if (board.Handle == null)
            {
                throw new DeemException(ErrorCode.Memory, "There is no memory for a board.");
            }
            _byId.Add(++_lastId, board);
            return _lastId;
        }

        public void Destroy(Reasoner reasoner, ulong id)
        {
            SharedBoard board = this[id];
            if (board.WasParent)
            {
                OrphanChildren(reasoner, id);
            }
            _byId.Remove(id);
            Native.deem_blackboard_destroy(board.Handle);
        }

        /// <summary>For when the agents are gone.</summary>
        public void DestroyAll()
        {
            foreach (SharedBoard board in _byId.Values)
            {
                Orphan(board.Handle);
            }
            foreach (SharedBoard board in _byId.Values)
            {
                Native.deem_blackboard_destroy(board.Handle);
            }
            _byId.Clear();
        }

        private static void Orphan(void* child)
        {
            ErrorCode result = Native.deem_blackboard_set_parent(child, null);
            if (result != ErrorCode.None)
            {
                throw new DeemException(result, "The board cannot be taken from its children now.");
            }
        }

        private void OrphanChildren(Reasoner reasoner, ulong parent)
        {
            for (int number = 1; number < reasoner.Records.End; number++)
            {
                ref AgentRecord record = ref reasoner.Records[number];
                if (record.SharedParent == parent)
                {
                    Orphan(Native.deem_agent_blackboard(reasoner.Handle, new deem_agent { id = record.Id }));
                    record.SharedParent = 0;
                }
            }
            foreach (SharedBoard board in _byId.Values)
            {
                if (board.Parent == parent)
                {
                    Orphan(board.Handle);
                    board.Parent = 0;
                }
            }
        }
    }

    internal sealed unsafe class SharedBoard
    {
        public void* Handle;
        public ulong Parent;
        public bool WasParent;
    }
}
