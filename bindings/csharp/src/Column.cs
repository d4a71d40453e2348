#nullable enable
using System;
using Deem.Interop;

namespace Deem
{
    /// <summary>The candidates, of one or several agents, that a <see cref="ColumnReader"/> is asked about.</summary>
    public readonly unsafe ref struct Column
    {
        private readonly Reasoner _reasoner;
        private readonly deem_column* _column;

        internal Column(Reasoner reasoner, deem_column* column)
        {
            _reasoner = reasoner;
            _column = column;
        }

        /// <summary>How many rows there are.</summary>
        public int Count => _column == null ? 0 : (int)_column->count;

        /// <summary>One row as a call, which is good until the next row is taken.</summary>
        public Call this[int row] => _reasoner.LendRow(_column, Checked(row));

        /// <summary>The id of a row's context.</summary>
        public ulong GetContextId(int row)
        {
            int checkedRow = Checked(row);
            return _column->context_ids[checkedRow];
        }

        /// <summary>The object that a row's agent was created with.</summary>
        /// <exception cref="InvalidCastException">It is null, or of another type.</exception>
        public T GetUser<T>(int row) where T : class
        {
            int checkedRow = Checked(row);
            return Agent.Cast<T>(_reasoner.Records[(int)_column->agent_users[checkedRow]].User);
        }

        private int Checked(int row) =>
            (uint)row < (uint)Count ? row : throw new ArgumentOutOfRangeException(nameof(row));
    }
}
